// Every bound on how long the engine waits. The page script imports from here too, so this file imports nothing.

// After an action: see wait/decide.ts.

/** For requests and timers once the page shows a result. It is short, as a long poll looks like a slow request. */
export const AFTER_RESULT_MS = 1000;
/** The same on a page that has just loaded, where most of what is still under way is ads. */
export const AFTER_LOAD_MS = 600;
/** For a page that says that it is working, or that has shown no result yet. */
export const SETTLE_MS = 4000;
/** For a busy sign with no known work behind it, such as the one at the foot of an endless list. */
export const BUSY_SIGN_MS = 2000;
/** A longer wait is broken once to read the page, since a message may come and go within it. */
export const EARLY_LOOK_MS = 200;
/** Changes in shadow roots and styles are not observed, so a page that is waited on is read at least this often. */
export const POLL_MS = 100;
/** Work may end while the page is read, so "still busy" is said only after a second look, this much later. */
export const SECOND_LOOK_MS = 20;
/** For text that keeps arriving. A model's next turn would cost about as much. */
export const STREAM_MS = 8000;
/** Text that has not grown for this long has ended, unless its pieces came more slowly. */
export const STREAM_GAP_MS = 600;
/** The same while the response that brings it is open: a model may pause, and a page may never close its stream. */
export const OPEN_STREAM_GAP_MS = 3000;
/** What a page changed by itself this shortly before an action is its own animation, clock or feed. */
export const PAGE_HABITS_MS = 4000;
/** Mutations are remembered for the longest that an action and the time before it can take. */
export const MUTATION_MEMORY_MS = 25_000;
/** For `browser_wait` with no time given. What is awaited there has already outlasted an action's own wait. */
export const DEFAULT_WAIT_MS = 10_000;

// Navigation.

/** For a server's answer, and for all of an action's waiting together. */
export const NAVIGATION_MS = 20_000;
/** A navigation that was announced but sends no request by then, such as one to `mailto:`, is not coming. */
export const NAVIGATION_START_MS = 1000;
/** The browser refuses a bad address at once; after this, only its events tell how a navigation went. */
export const NAVIGATE_REFUSAL_MS = 1000;
/** A navigation that turns out to be a download ends a moment before the download is reported. */
export const DOWNLOAD_START_MS = 1000;
/** A blocking script that never arrives stops the parser for good. */
export const PARSING_MS = 10_000;
/** Scripts often start on `load`, but one slow image or ad can put that off for ever. */
export const LOAD_EVENT_MS = 300;

// Tabs.

/** A window's tabs close a moment before its browser exits. */
export const BROWSER_EXIT_MS = 1500;
/** A tab stays engaged this long after a call, so that late effects of the call are still caught. */
export const ENGAGED_MS = 3000;
/** A request with no answer by then may be held up by one of the browser's prompts. */
export const STALLED_REQUEST_MS = 600;
/** When a page is tried for a prompt that it has asked the browser to open. */
export const PROMPT_OPENING_MS = [600, 1500, 4000, 10_000];
/** For the page script's word that a key came, once the browser has said that it was handled. */
export const TRIAL_KEY_MS = 300;
/** How often a covered page is tried, to learn that the person has answered. */
export const PROMPT_POLL_MS = 250;
/** A popup that was announced and has not come by then was blocked. */
export const POPUP_MS = 1000;
/** A popup later than this after an agent's input may be the person's own. */
export const POPUP_AFTER_INPUT_MS = 1000;

// Requests.

/** For frames and scripts of other sites, which are mostly ads. */
export const THIRD_PARTY_REQUEST_MS = 300;
/** For the first request that looks like one of the page's own polls: the action may ask for the very same thing. */
export const POLL_LIKE_REQUEST_MS = 500;
/** A response whose body nobody reads may never be reported as finished. */
export const RESPONSE_BODY_MS = 1000;
/** What the page requested by itself this shortly before an action is taken for a poll. */
export const RECENT_POLL_MS = 2000;

// Input.

/** For an element to appear, be uncovered or be enabled. It is short, as a clear refusal helps an agent more. */
export const ELEMENT_MS = 700;
/** For another tab to say whether it has what a selector missed. */
export const OTHER_TAB_MS = 1000;
/** An element that slides in does come to rest, so it gets longer. */
export const MOVING_ELEMENT_MS = 3000;
/** Between tries at an element: two or three frames. */
export const RETRY_MS = 40;
/** A custom list may fetch its options when it opens or is typed in. */
export const LIST_OPTIONS_MS = 1400;
/** For scrolling through such a list, which may draw only the options in view. */
export const LIST_SCROLL_MS = 5000;
/** A select's options may be fetched in answer to the field before it. */
export const SELECT_OPTIONS_MS = 4000;
/** A new page takes no input until it has drawn, which a blocking style sheet can put off. */
export const FIRST_PAINT_MS = 10_000;
/** A guard left behind by a cancelled call must not swallow the person's own clicks. */
export const CLICK_GUARD_MS = 3000;
/** For the browser to take over an HTML drag that the page has begun. */
export const DRAG_START_MS = 2000;
/** A script that was stopped cannot let go of the keys and the button that it held. */
export const HELD_INPUT_MS = 30_000;
/** The scroll event comes with the next frame, which a long list draws late. */
export const SCROLL_EVENT_MS = 1000;
/** A button may open its file chooser only after a timer or a request. */
export const FILE_CHOOSER_MS = 2000;
/** For the timer in which a mask or a list of suggestions rewrites its field. */
export const FIELD_REWRITE_MS = 300;
/** For moving through a code editor by its keys. */
export const CARET_TRAVEL_MS = 12_000;
/** The page gets a turn this often meanwhile, so that it does not count as hung. */
export const CARET_PAUSE_EVERY_MS = 500;
/** How a page answers typing is watched for this long, which outlasts the wait after an action. */
export const REACTION_MS = 10_000;

// The page's timers and animations.

/** Always awaited: debounces and transitions are shorter than this, and toasts that hide themselves are longer. */
export const SHORT_TIMER_MS = 500;
/** Awaited only while the page shows no result. A longer timer is not the action's result. */
export const LONG_TIMER_MS = 1500;
/** An interval this fast draws an animation. A slower one is awaited once, as a debounce is often built of one. */
export const ANIMATION_INTERVAL_MS = 50;
/** An interval slower than this is a clock. */
export const DEBOUNCE_INTERVAL_MS = 400;
/** Always awaited: menus and dialogs open within this. */
export const SHORT_ANIMATION_MS = 600;
/** Awaited only while the page shows no result. A longer animation is decoration. */
export const LONG_ANIMATION_MS = 1000;
/** A script that wrote a style or scrolled this recently may be animating. */
export const RECENT_MOTION_MS = 120;
/** For a socket, a worker or IndexedDB, none of which need ever answer. */
export const MESSAGE_REPLY_MS = 700;
/** The browser reports a link's download only once the server has answered. */
export const DOWNLOAD_LINK_MS = 2000;
/** A page whose task queue is never empty never runs a background task. */
export const IDLE_MS = 100;
/** For one animation frame, which a heavy page draws late. */
export const PAINT_MS = 400;
/** The same in a hidden tab or a frame out of view, which may draw none at all. */
export const HIDDEN_PAINT_MS = 100;

// Userscripts.

/** A saved edit may be about an element that an app draws long after its page has loaded. */
export const EDIT_TARGET_MS = 10_000;
/** A tab that shows a dialog, or hangs, must not delay a save. */
export const USERSCRIPT_UPDATE_MS = 1000;
/** A script that fails in a loop must not flood the host with reports. */
export const USERSCRIPT_FAILURE_PAUSE_MS = 200;

// A page that does not respond.

/** One stuck ad must not delay the page around it. */
const STUCK_FRAME_MS = 3000;
/** A process that can answer a trivial command at all does so within this. */
export const SCRIPT_INTERRUPT_MS = 300;
/** A page that is about to be left and does not answer by then has its script stopped. */
export const PING_BEFORE_LEAVING_MS = 1000;
/** Rare enough that an ordinary action sends no ping at all. */
export const PING_EVERY_MS = 1000;
/** For an agent's own script, which must be stopped before the page counts as hung. */
export const EVAL_MS = 5000;
/** Longer than a heavy page's worst pause. */
export const HUNG_AFTER_MS = 6500;
/** Laying out a huge page blocks it as an endless script does, but runs no script, and ends. */
export const HUGE_LAYOUT_MS = 30_000;

/** An action that is still running this long after its input is waiting for the page, which leaves time for a picture. */
export const PICTURE_AFTER_INPUT_MS = 20;
/** A task's picture that takes longer is given up. */
export const PICTURE_MS = 3000;
/** No action waits longer for one. */
export const PICTURE_WAIT_MS = 1000;

/** A look of the live view waits this long for a change. */
export const LIVE_LOOK_MS = 2000;
/** A tab stays live this long after the last look or input. */
export const LIVE_UNWATCHED_MS = 10_000;
/** A page that has not taken one input of the person's by then is not responding. */
export const LIVE_INPUT_MS = 8000;
/** How long the live view waits for a page that may be gone: for its size, and for its fields while it is being left. */
export const LIVE_QUESTION_MS = 50;

export function pause(ms: number): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve, ms));
}

export function within<Result>(work: Promise<Result>, ms: number): Promise<Result | undefined> {
  let timer: ReturnType<typeof setTimeout> | undefined;
  const tooLate = new Promise<undefined>((resolve) => {
    timer = setTimeout(() => resolve(undefined), ms);
  });
  return Promise.race([work, tooLate]).finally(() => clearTimeout(timer));
}

export async function endsWithin(work: Promise<unknown>, ms: number): Promise<boolean> {
  const ended = work.then(() => true);
  return (await within(ended, ms)) ?? false;
}

/** Resolves with nothing when a frame fails or takes too long. */
export function unlessFrameFails<Result>(work: Promise<Result>): Promise<Result | undefined> {
  return within(work, STUCK_FRAME_MS).catch(() => undefined);
}

/** In a recording, the page is read this long after the last key or click, so that reading does not slow typing. */
export const TYPING_PAUSE_MS = 250;
/** And then again at this interval, until the next input. */
export const RECORDING_LOOK_MS = 1000;
/** How long Stop waits for the last action's result. */
export const RECORDING_END_MS = 10_000;
/** A step through the history that follows input this closely is the page's, since no hand reaches Back so soon. */
export const OWN_TRAVERSAL_MS = 300;
