import {
  AppWindow,
  Bot,
  FileCode,
  Images,
  type LucideIcon,
  PanelsTopLeft,
  ScrollText,
  Settings,
  Sparkles,
  Workflow,
} from "lucide-react";
import type { ComponentType } from "react";
import { AgentsScreen } from "../agents/screen";
import { AssistantScreen } from "../assistant/screen";
import { BrowsersScreen } from "../browsers/screen";
import { GroupsScreen } from "../groups/screen";
import { LogScreen } from "../log/screen";
import { ScreenshotsScreen } from "../screenshots/screen";
import { ScriptsScreen } from "../scripts/screen";
import { SettingsScreen } from "../settings/screen";
import { WorkflowsScreen } from "../workflows/screen";

export interface ScreenEntry {
  /** Its address is `#/path`. */
  path: string;
  title: string;
  icon: LucideIcon;
  view: ComponentType;
  /** Starts a new part of the sidebar. */
  heading?: string;
}

/** Every screen, in the sidebar's order. The first is where the dashboard opens. */
export const SCREENS: [ScreenEntry, ...ScreenEntry[]] = [
  { path: "groups", title: "Groups", icon: PanelsTopLeft, view: GroupsScreen },
  { path: "log", title: "Action log", icon: ScrollText, view: LogScreen },
  { path: "screenshots", title: "Screenshots", icon: Images, view: ScreenshotsScreen },
  { path: "assistant", title: "Assistant", icon: Sparkles, view: AssistantScreen, heading: "Automate" },
  { path: "workflows", title: "Workflows", icon: Workflow, view: WorkflowsScreen },
  { path: "scripts", title: "Scripts", icon: FileCode, view: ScriptsScreen },
  { path: "agents", title: "Agents", icon: Bot, view: AgentsScreen, heading: "Set up" },
  { path: "browsers", title: "Browsers", icon: AppWindow, view: BrowsersScreen },
  { path: "settings", title: "Settings", icon: Settings, view: SettingsScreen },
];
