// What the engine can ask of a document. Arguments and results are JSON.

import type { ActedElement, Rect } from "../../contract/actions/results";
import { elementAt, isFrame, selectAll } from "./dom-tree";
import { insertAsPaste, paste } from "./editors/clipboard-events";
import { readWholeText, selectText } from "./editors/field-text";
import { readWholeEditors } from "./editors/whole-code";
import { keyOf, keysWithin, pointedAt } from "./identity/element-at-point";
import { describe, type ElementHandle, elementOf, focusedTarget, handleFor, keysOf } from "./identity/handles";
import { endOwnInput } from "./identity/own-input";
import { DOCUMENT_KEY } from "./identity/registry";
import { disarmGuard, swallowClicks } from "./input/click-guard";
import { nameCover } from "./input/cover-guesses";
import { isDragStarting, wasDropRefused, watchDrop } from "./input/drop";
import { fileInputOf, inspectField, readField, refuseReadOnly, setPicker } from "./input/fields";
import { focusField, hasFocus, resumeInput, watchKeys } from "./input/focus";
import { aim, aimThrough, originOfPage } from "./input/hit-test";
import { focusForKeys, getsKeys } from "./input/key-target";
import { receivesKeys } from "./input/keys-before-paint";
import { leaveField, leaveIfOpen, leaveUnlessSuggesting, returnToField } from "./input/leave-field";
import { objectsToLeaving } from "./input/leaving";
import { findListOption, readList, scrollOptions, selectOptions } from "./input/options";
import { becameTags, wasEchoed, wereKeysHeard } from "./input/reaction";
import { frameToScroll, scroll, scrollPosition } from "./input/scrolling";
import { editableBody, nameStandIn } from "./input/stand-in-guesses";
import { isMac } from "./input/system";
import { type InvalidField, takeInvalidField } from "./input/validation";
import {
  afterPersonTypes,
  beforePersonTypes,
  chooseInList,
  closePicker,
  frameForInput,
  openList,
  pasteForPerson,
  textToCopy,
} from "./live/person-target";
import { explainMiss } from "./locate/nearest-guesses";
import { countMatches, findControls, findMatch, listMatches, nameMatches, textsOf } from "./locate/queries";
import { lookChanges } from "./look/look-changes";
import { files } from "./page-files-hook";
import { fetchPdf, pdfShown } from "./pdfs";
import { isAsSurveyed, ringInLastPicture, surveyForPicture } from "./pictures/survey";
import { attributes, html, markedHtml, viewport } from "./read-element";
import { frameOrigin, readMatches } from "./read-matches";
import { endEntry } from "./record/typing";
import { failureOf, type PageFailure } from "./refusal";
import { coverSecrets, uncoverSecrets } from "./secrets/cover";
import { selectedText, setReceiving, shareSecrets } from "./secrets/secret-fields";
import { glance, outline, type PageOutline } from "./snapshot/outline";
import { isVisible } from "./visibility/visibility";
import { mayBeStarting, mayChangeWithin } from "./wait/idleness";
import { nextFrames } from "./wait/motion";
import { beginAction, nextChange, type PageActivity, quiet } from "./wait/page-activity";
import { intendedAct, intendedByAccessKey } from "./weighty/intended-act";
import { boxInView, shownText } from "./weighty/shown";

export interface Identified {
  element: ActedElement;
  origin: string;
  /** Set when the element is a frame. */
  frameKey?: string;
}

function identify(handle: ElementHandle): Identified {
  const element = elementOf(handle);
  const frameKey = isFrame(element) ? keysOf([element])[0] : undefined;
  return { element: describe(handle, element), origin: originOfPage(), frameKey };
}

function frameKeys(): string[] {
  const frames = selectAll("iframe,frame").filter(isVisible);
  return keysOf(frames).flatMap((key) => key ?? []);
}

function frameBoxes(): { key: string; box: Rect }[] {
  return frameKeys().map((key) => {
    const { x, y, width, height } = elementOf({ key }).getBoundingClientRect();
    return { key, box: { x, y, width, height } };
  });
}

const METHODS = {
  outline: (plain: boolean, within: ElementHandle | null): PageOutline =>
    outline({ plain, within: within ? elementOf(within) : undefined }),
  watchedOutline: (): PageOutline => outline({ watches: true }),
  about: (): { document: string; url: string; origin: string; title: string; isParsed: boolean } => ({
    document: DOCUMENT_KEY,
    url: location.href,
    origin: originOfPage(),
    title: document.title,
    isParsed: document.readyState !== "loading",
  }),
  settled: async (limitMs: number): Promise<{ activity: PageActivity; invalid?: InvalidField }> => ({
    activity: await quiet(limitMs),
    invalid: takeInvalidField(),
  }),
  targetAt: (x: number, y: number): ElementHandle | undefined => {
    const element = elementAt(x, y);
    return element && handleFor(element);
  },
  receiveSecret: (handle: ElementHandle | null): void => setReceiving(handle ? elementOf(handle) : undefined),
  afterPersonTypes,
  aim,
  aimThrough,
  attributes,
  beforePersonTypes,
  becameTags,
  beginAction,
  boxInView,
  chooseInList,
  closePicker,
  countMatches,
  coverSecrets,
  disarmGuard,
  endEntry,
  endOwnInput,
  explainMiss,
  fetchPdf,
  fileInputOf,
  files,
  findControls,
  findMatch,
  findListOption,
  focusedTarget,
  focusField,
  focusForKeys,
  frameBoxes,
  frameForInput,
  frameKeys,
  frameOrigin,
  frameToScroll,
  getsKeys,
  glance,
  hasFocus,
  receivesKeys,
  html,
  editableBody,
  identify,
  insertAsPaste,
  inspectField,
  intendedAct,
  intendedByAccessKey,
  isAsSurveyed,
  keyOf,
  keysWithin,
  leaveField,
  leaveIfOpen,
  leaveUnlessSuggesting,
  listMatches,
  lookChanges,
  markedHtml,
  mayChangeWithin,
  mayBeStarting,
  nameCover,
  nameMatches,
  nameStandIn,
  nextChange,
  nextFrames,
  objectsToLeaving,
  openList,
  paste,
  pasteForPerson,
  pdfShown,
  pointedAt,
  quiet,
  readField,
  readList,
  readWholeEditors,
  readWholeText,
  readMatches,
  refuseReadOnly,
  resumeInput,
  returnToField,
  ringInLastPicture,
  scroll,
  scrollPosition,
  selectedText,
  scrollOptions,
  selectOptions,
  selectText,
  setPicker,
  shownText,
  shareSecrets,
  surveyForPicture,
  swallowClicks,
  textsOf,
  textToCopy,
  uncoverSecrets,
  viewport,
  wasDropRefused,
  isDragStarting,
  isMac,
  wasEchoed,
  watchDrop,
  watchKeys,
  wereKeysHeard,
};

export type PageMethods = typeof METHODS;
export type PageMethod = keyof PageMethods;
export type PageAnswer = { value?: unknown; error?: PageFailure };

export async function call(method: PageMethod, args: unknown[]): Promise<PageAnswer> {
  try {
    return { value: await Reflect.apply(METHODS[method], undefined, args) };
  } catch (error) {
    return { error: failureOf(error) };
  }
}
