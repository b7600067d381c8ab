// What Settings, the tray and the notification say of updates.
import type { NoFeed, Obstacle, UpdateFailure, UpdateState, Work } from "./dashboard/updates";

const NO_FEED: Record<NoFeed, string> = {
  command: "Pilothouse was started as a command. Update it in the way that you installed it.",
  source: "Pilothouse is running from its source. Update it with git.",
  build: "This build names no place to get updates from.",
};

const OBSTACLES: Record<Obstacle, string> = {
  unsigned: "macOS lets only a signed app update itself.",
  package: "Your system installed Pilothouse, and needs your password to replace it.",
  "read-only": "Pilothouse is in a place where it may not replace itself.",
  "install-failed": "Pilothouse tried to install it, and could not.",
};

const FAILURES: Record<UpdateFailure, string> = {
  unreachable: "The update server did not answer. Check your connection.",
  feed: "The update server's answer could not be understood.",
  checksum: "The download was damaged, and has been deleted.",
  signature: "The download was not signed by the maker of this app, and is not used.",
  "disk-full": "The disk is too full for the download.",
  download: "The download did not finish.",
};

const UNTIL: Record<Work, string> = {
  request: "you have answered the request that waits for you",
  "take-over": "you have handed the browser back",
  "sign-in": "you have finished signing in",
  recording: "you have saved or discarded your recording",
  workflow: "the workflows that are running have ended",
  assistant: "the assistant has finished",
  "paused-agent": "the agents that you paused have finished or been stopped",
  agent: "no agent has acted for five minutes",
  download: "the browser's downloads have ended",
};

interface Words {
  /** It fits a menu. */
  headline: string;
  detail: string;
}

const say = (headline: string, detail = ""): Words => ({ headline, detail });

export function describeUpdate(update: UpdateState): Words {
  switch (update.state) {
    case "no-feed":
      return say("Updates are not checked", NO_FEED[update.reason]);
    case "off":
      return say("Updates are switched off");
    case "unchecked":
      return say("Not checked for updates yet");
    case "checking":
      return say("Checking for updates…");
    case "current":
      return say("Up to date");
    case "failed":
      return say(
        update.release ? `Version ${update.release.version} could not be fetched` : "Could not check for updates",
        `${FAILURES[update.failure]} Pilothouse tries again in an hour.`,
      );
    case "manual":
      return say(
        `Version ${update.release.version} is out`,
        `${OBSTACLES[update.obstacle]} Download the new version, and install it over this one.`,
      );
    case "downloading":
      return say(`Downloading version ${update.release.version}…`);
    case "ready":
      return say(`Version ${update.release.version} is ready`, "It is installed when you restart or quit Pilothouse.");
    case "waiting":
      return say(`Version ${update.release.version} is waiting`, `Pilothouse restarts once ${UNTIL[update.work]}.`);
    case "restarting":
      return say(`Installing version ${update.release.version}…`);
  }
}
