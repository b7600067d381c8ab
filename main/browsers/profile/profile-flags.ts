// How a browser is started on one of our profiles.

/** Edge would sign a new profile in with the person's Windows account, and give agents their Microsoft sessions. */
const SYSTEM_SIGN_IN = ["msImplicitSignin", "msForceBrowserSignIn", "msSingleSignOnOSForPrimaryAccountIsShared"];

/** The flags of every browser that opens one of our profiles, driven or not. */
export function profileFlags(profileDir: string, disabledFeatures: string[] = []): string[] {
  return [
    `--user-data-dir=${profileDir}`,
    "--no-first-run",
    "--no-default-browser-check",
    "--hide-crash-restore-bubble",
    // Keeps logins that are stored in session cookies.
    "--restore-last-session",
    // Sync would bring the person's passwords in, and take the agents' history out.
    "--disable-sync",
    // Chromium reads only the last flag of this name.
    `--disable-features=${[...SYSTEM_SIGN_IN, ...disabledFeatures].join(",")}`,
    // On Windows, Edge and an elevated Chrome would start themselves anew, as a process that we do not hold.
    "--edge-skip-compat-layer-relaunch",
    "--do-not-de-elevate",
    // Chromium refuses to start its sandbox as root.
    ...(process.getuid?.() === 0 ? ["--no-sandbox"] : []),
  ];
}

/** An MCP client may start us with no locale, and Chromium on Linux then cannot name a file "März.csv". */
export function profileEnvironment(): NodeJS.ProcessEnv {
  const { LC_ALL, LC_CTYPE, LANG } = process.env;
  const isAsciiOnly = process.platform === "linux" && /^(C|POSIX)$/.test(LC_ALL || LC_CTYPE || LANG || "C");
  return isAsciiOnly ? { ...process.env, [LC_ALL ? "LC_ALL" : "LC_CTYPE"]: "C.UTF-8" } : process.env;
}
