// Draws every icon in this folder. The results are committed, so run it only after changing a drawing:
//   npx tsx build/icons/draw.ts /path/to/chromium
import { writeFile } from "node:fs/promises";
import path from "node:path";
import { chromium } from "playwright-core";

const FOLDER = "build/icons";
const NAVY = "#12356b";

function svg(size: number, body: string): string {
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${size} ${size}"><title>Pilothouse</title>${body}</svg>`;
}

/** Eight lines that point away from the origin. */
function spokes(from: number, to: number, width: number): string {
  const line = (turn: number): string => `<path d="M0 ${from}V${to}" transform="rotate(${turn * 45})"/>`;
  return `<g stroke-width="${width}" stroke-linecap="round">${[0, 1, 2, 3, 4, 5, 6, 7].map(line).join("")}</g>`;
}

/** A ship's wheel around a mouse pointer. macOS expects a margin around the tile; the dashboard does not. */
function appIcon(margin: number): string {
  const scale = (1024 - 2 * margin) / 824;
  return svg(
    1024,
    `<linearGradient id="sea" x2="0" y2="1"><stop stop-color="#2f7de1"/><stop offset="1" stop-color="${NAVY}"/></linearGradient>` +
      `<g transform="translate(512 512) scale(${scale.toFixed(3)})">` +
      `<rect x="-412" y="-412" width="824" height="824" rx="186" fill="url(#sea)"/>` +
      `<g fill="none" stroke="#fff"><circle r="212" stroke-width="54"/>${spokes(226, 304, 56)}</g>` +
      `<path d="M-78-78 104-8 26 26-8 104Z" fill="#ffc65c" stroke="#ffc65c" stroke-width="26" stroke-linejoin="round"/></g>`,
  );
}

/** Each state differs in shape as well as in colour, since macOS shows only the shape. */
const BADGES: Record<string, { colour: string; cutout: string } | undefined> = {
  idle: undefined,
  working: { colour: "#22b573", cutout: `<path d="M22.3 20.6 28 24l-5.7 3.4Z"/>` },
  paused: { colour: "#8b95a5", cutout: `<path d="M21 20.5h2v7h-2ZM25 20.5h2v7h-2Z"/>` },
  "needs-you": { colour: "#f59e0b", cutout: `<path d="M23 19.5h2v5.5h-2ZM23 26.5h2v2h-2Z"/>` },
};

function trayIcon(state: string, template: boolean): string {
  const badge = BADGES[state];
  const wheel = `<circle r="9" stroke-width="3"/><circle r="1.5" stroke-width="3"/>${spokes(10, 13.5, 3)}`;
  // This blue shows on both light and dark taskbars.
  const drawn = `<g transform="translate(16 16)" fill="none" stroke="${template ? "#000" : "#3b8bf0"}">${wheel}</g>`;
  if (!badge) return svg(32, drawn);
  const mask = (id: string, hole: string): string =>
    `<mask id="${id}"><rect width="32" height="32" fill="#fff"/>${hole}</mask>`;
  return svg(
    32,
    mask("gap", `<circle cx="24" cy="24" r="9.5"/>`) +
      mask("sign", badge.cutout) +
      `<g mask="url(#gap)">${drawn}</g>` +
      `<circle cx="24" cy="24" r="7.5" fill="${template ? "#000" : badge.colour}" mask="url(#sign)"/>`,
  );
}

async function draw(executablePath: string | undefined): Promise<void> {
  const browser = await chromium.launch({ executablePath });
  const page = await browser.newPage();
  const save = async (name: string, size: number, drawing: string): Promise<void> => {
    await page.setViewportSize({ width: size, height: size });
    await page.setContent(`<body style="margin:0">${drawing}`);
    await page.screenshot({ path: path.join(FOLDER, `${name}.png`), omitBackground: true });
  };
  await writeFile(path.join(FOLDER, "icon.svg"), `${appIcon(0)}\n`);
  await save("icon", 1024, appIcon(100));
  await save("window", 256, appIcon(0));
  for (const state of Object.keys(BADGES)) {
    await save(`tray-${state}`, 16, trayIcon(state, false));
    await save(`tray-${state}@2x`, 32, trayIcon(state, false));
    await save(`tray-${state}Template`, 18, trayIcon(state, true));
    await save(`tray-${state}Template@2x`, 36, trayIcon(state, true));
  }
  await browser.close();
}

void draw(process.argv[2]);
