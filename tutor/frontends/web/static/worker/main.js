// The worker: runs each command through Python, saves, and only then reports the scene.

import { DownloadError, makeSnapshot, startPython } from "./python.js";
import { Autosave } from "./saving.js";

/** @param {import("../types").FromWorker} message */
const post = (message) => self.postMessage(message);
/** @param {number} milliseconds */
const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

/** @param {unknown} error */
function stop(error) {
  if (error instanceof DownloadError)
    post({ failure: { reason: "download", detail: error.message } });
  else post({ failure: { reason: "crash", detail: String(error) } });
}

/** Lets waiting messages in, without the delay that browsers add to a timer. */
function nextTask() {
  const channel = new MessageChannel();
  return new Promise((resolve) => {
    channel.port1.onmessage = resolve;
    channel.port2.postMessage(0);
  });
}

/** Milliseconds without a command, after which the user is taken to be reading. */
const IDLE = 2000;
/** Milliseconds after a report in which background work leaves the processor to the page. */
const DRAWING = 50;

class Tutor {
  #lastCommand = 0;
  #lastReport = 0;
  #queue = Promise.resolve();
  #working = false;
  #noAnimation = false;
  #downloaded = false;

  /** @param {Awaited<ReturnType<typeof startPython>>} python @param {string} profile */
  constructor({ pyodide, lateDownload }, profile) {
    this.canPause = "Suspending" in WebAssembly;
    // Wraps an async function so that Python can call it as an ordinary one.
    const blocking = pyodide.runPython(
      "from pyodide.ffi import run_sync\nlambda call: lambda done: run_sync(call(done))",
    );
    const yieldToBrowser = this.canPause ? blocking(this.#yieldToBrowser.bind(this)) : undefined;
    this.bridge = pyodide
      .pyimport("tutor.frontends.web.bridge")
      .Bridge(lateDownload.now, yieldToBrowser);
    this.bridge.set_site(new URL("../..", import.meta.url).href);
    this.autosave = new Autosave(this.bridge.progress, (bytes) => pyodide.toPy(bytes), profile);
    this.lateDownload = lateDownload;
  }

  /** @param {import("../types").ToWorker} message */
  handle({ command, noAnimation }) {
    this.#noAnimation = noAnimation;
    this.#lastCommand = performance.now();
    return this.#enqueue(true, () => this.bridge.obey(JSON.stringify(command)));
  }

  /** @param {boolean} hidden */
  setHidden(hidden) {
    this.#queue = this.#queue.then(() => {
      this.bridge.session.hidden = hidden;
      this.#work().catch(stop);
    });
  }

  /** NumPy and the networks. Background work waits for them, and so never downloads by blocking. */
  async downloadRest() {
    await this.lateDownload.soon().catch(() => {}); // It is tried again when needed.
    this.#downloaded = true;
    await this.#queue;
    this.#work().catch(stop);
  }

  /** Loads the history a step at a time, whenever nothing else is wanted. */
  async warmUp() {
    do {
      await nextTask();
      while (this.#working || performance.now() - this.#lastCommand < IDLE) await sleep(250);
    } while (this.bridge.warm_up());
  }

  /** Steps run one at a time. `asked` says that this one answers a command.
   * @param {boolean} asked @param {() => void} step @param {boolean} redraw */
  #enqueue(asked, step, redraw = true) {
    this.#queue = this.#queue.then(async () => {
      await this.autosave.load();
      step();
      await this.autosave.save();
      if (!redraw) return;
      const report = JSON.parse(this.bridge.report());
      post({ report, asked, storage: this.autosave.status() });
      this.#lastReport = performance.now();
      this.pause = report.scene.work?.pause ?? 0;
      this.#work().catch(stop);
    });
    return this.#queue.catch(stop);
  }

  /** @param {number} done */
  async #yieldToBrowser(done) {
    if (!this.bridge.in_background()) post({ done });
    await this.#letCommandsRun();
  }

  async #letCommandsRun() {
    await nextTask();
    await this.#queue;
    const drawing = this.#lastReport + DRAWING - performance.now();
    if (drawing > 0 && this.bridge.in_background()) {
      await sleep(drawing);
      await this.#queue;
    }
  }

  async #work() {
    if (this.#working) return;
    this.#working = true;
    await this.#letCommandsRun();
    while (this.bridge.has_work()) {
      const background = this.bridge.in_background();
      if (background && !this.#downloaded) break;
      const pause = sleep(this.#noAnimation ? 0 : 1000 * this.pause);
      const done = this.canPause ? await this.bridge.work.callPromising() : this.bridge.work();
      if (done) {
        if (!background) await this.#waitUnlessSuperseded(pause);
        await this.#enqueue(false, () => this.bridge.finish(), !background);
      }
      await this.#letCommandsRun();
    }
    this.#working = false;
  }

  /** Waits so that the eye can follow a move, but no longer if another job has replaced it.
   * @param {Promise<unknown>} pause */
  async #waitUnlessSuperseded(pause) {
    let over = false;
    pause.then(() => {
      over = true;
    });
    while (!over && !this.bridge.has_work()) await Promise.race([pause, sleep(50)]);
  }
}

/** @type {ReturnType<typeof startPython> | undefined} */
let python;
/** @type {Promise<Tutor>} */
let tutor;

self.onmessage = async (/** @type {MessageEvent} */ { data }) => {
  try {
    if (data.snapshot) {
      await makeSnapshot(data.snapshot).finally(() => self.close());
    } else if (data.site) {
      python ??= startPython(data.site, stop);
      if ("profile" in data) tutor = python.then((started) => new Tutor(started, data.profile));
      await (tutor ?? python);
    } else if (data.idle) {
      await (await tutor).downloadRest();
      await (await tutor).warmUp();
    } else if ("hidden" in data) {
      (await tutor).setHidden(data.hidden);
    } else {
      await (await tutor).handle(data);
    }
  } catch (error) {
    stop(error);
  }
};
