import { readFile } from "node:fs/promises";
import { gzipSync } from "node:zlib";
import { chromium, type Page } from "@playwright/test";
import { launchOptions } from "../tools/chromium.ts";
import { host } from "../tools/host.ts";
import { race } from "./measure.ts";

const types: Record<string, string> = { html: "text/html", css: "text/css", svg: "image/svg+xml" };

/** Runs `measure` with a browser, and the built site on a server that gzips as static hosts do. */
export async function withSite<T>(
  measure: (newPage: () => Promise<Page>, site: string) => Promise<T>,
): Promise<T> {
  const zipped = new Map<string, Buffer>();
  const server = await host(async ({ url = "/" }, response) => {
    const file = url.replace(/\?.*/, "").replace(/\/$/, "/index.html");
    const body =
      zipped.get(file) ?? (await readFile(`dist/site${file}`).then(gzipSync, () => undefined));
    if (!body) return void response.writeHead(404).end();
    zipped.set(file, body);
    const type = types[file.split(".").pop() ?? ""] ?? "text/javascript";
    response.writeHead(200, { "content-type": type, "content-encoding": "gzip" }).end(body);
  });
  const browser = await chromium.launch(launchOptions);
  const viewport = { width: 1366, height: 768 };
  try {
    return await measure(
      () => browser.newPage({ viewport, serviceWorkers: "block" }),
      `${server.origin}/`,
    );
  } finally {
    await browser.close();
    server.close();
  }
}

/** Where each of a round's moves puts the slider, as a share of its length. */
const path = (place: (move: number) => number) =>
  Array.from({ length: 60 }, (_, move) => 0.15 + 0.8 * place(move));

/** A third of the way at each move, which changes nearly everything on the screen. */
const jumps = path((move) => ((move * 7) % 20) / 20);
/** From end to end in a second, as a hand would. */
export const sweep = path((move) => move / 60);

/** Main-thread milliseconds for each move of a slider, one move a frame. */
async function dragCost(page: Page, label: string, places: readonly number[]): Promise<number> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  const busy = async () => {
    const { metrics } = await devtools.send("Performance.getMetrics");
    return (metrics.find(({ name }) => name === "TaskDuration")?.value ?? Number.NaN) * 1000;
  };
  const slider = await page
    .getByRole("slider", { name: label, exact: true })
    .first()
    .elementHandle();
  const before = await busy();
  await slider?.evaluate(async (input: HTMLInputElement, places) => {
    const [min, max] = [Number(input.min), Number(input.max)];
    for (const place of places) {
      input.value = String(min + (max - min) * place);
      input.dispatchEvent(new Event("input", { bubbles: true }));
      await new Promise(requestAnimationFrame);
    }
  }, places);
  const cost = ((await busy()) - before) / places.length;
  await devtools.detach();
  return cost;
}

/** What a move of the named slider costs at an address, beyond a slider on an empty page. */
export async function sliderCost(
  newPage: () => Promise<Page>,
  url: string,
  label: string,
  places = jumps,
) {
  const [bare, page] = [await newPage(), await newPage()];
  await bare.setContent('<input type="range" aria-label="Bare" min="0" max="2" step="0.05">');
  await page.goto(url);
  const costs = await race(
    { bare: () => dragCost(bare, "Bare", places), ours: () => dragCost(page, label, places) },
    5,
  );
  await Promise.all([bare.close(), page.close()]);
  return costs.ours - costs.bare;
}

/** The most main-thread time that one task takes during `act`, in milliseconds. */
export async function longestTask(page: Page, act: () => Promise<unknown>): Promise<number> {
  const browser = page.context().browser();
  await browser?.startTracing(page, { categories: ["disabled-by-default-devtools.timeline"] });
  await act();
  const events: { name: string; tid: number; tdur?: number; args: { name?: string } }[] =
    JSON.parse(String(await browser?.stopTracing())).traceEvents;
  const main = events.filter(({ args }) => args?.name === "CrRendererMain").map(({ tid }) => tid);
  const tasks = events.filter(({ name, tid }) => name === "RunTask" && main.includes(tid));
  if (tasks.length === 0) throw new Error("The trace has no tasks.");
  return tasks.reduce((most, { tdur = 0 }) => Math.max(most, tdur / 1000), 0);
}
