import type { PageMethod, PageMethods } from "../../main/engine/injected/api";

type Outline = Awaited<ReturnType<PageMethods["outline"]>>;
type SomeAnswers = { [Method in PageMethod]?: Awaited<ReturnType<PageMethods[Method]>> };

/** What the page script would answer in a blank tab or on an error page, where it cannot run. */
export function answersOfEmptyPage(url: string, lines: Outline["lines"] = []): SomeAnswers {
  const page = { document: "0", url, title: "" };
  const outline = { ...page, lines, busySigns: 0, coveredSigns: 0, asksToSignIn: false, hasPossibleHosts: false };
  return {
    about: { ...page, origin: url, isParsed: true },
    outline,
    glance: outline,
    settled: { activity: "done" },
    mayBeStarting: false,
    frameKeys: [],
    disarmGuard: "hit",
    shareSecrets: undefined,
    coverSecrets: false,
  };
}
