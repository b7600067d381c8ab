import { useEffect } from "react";
import { goTo } from "./route";
import { SCREENS } from "./screens";

function onKeyDown(event: KeyboardEvent): void {
  const typing = event.target instanceof Element && event.target.closest("input, select, textarea, [contenteditable]");
  if (typing || event.ctrlKey || event.metaKey || event.altKey || document.querySelector("dialog[open]")) return;
  const screen = SCREENS[Number(event.key) - 1];
  if (screen) goTo(screen.path);
  if (event.key === "/") {
    event.preventDefault();
    document.querySelector<HTMLElement>("input[type=search]")?.focus();
  }
}

/** A digit opens that screen, and "/" its search. */
export function useShortcuts(): void {
  useEffect(() => {
    addEventListener("keydown", onKeyDown);
    return () => removeEventListener("keydown", onKeyDown);
  }, []);
}
