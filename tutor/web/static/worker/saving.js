// Progress in IndexedDB: one image of the store, and a number that rises with every save.
// A tab saves only over the version that it has seen. Otherwise it first takes up the newer one.

const SHELF = "progress";

/** @returns {Promise<IDBDatabase>} */
function openDatabase() {
  return new Promise((resolve, reject) => {
    const request = indexedDB.open("bezique-tutor", 1);
    request.onupgradeneeded = () => request.result.createObjectStore(SHELF);
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
}

export class Keeper {
  /** @type {Promise<IDBDatabase> | undefined} */
  #database;
  #seen = 0;

  /** @param {any} progress Python's `HeldProgress` @param {(bytes: Uint8Array) => any} toPython */
  constructor(progress, toPython) {
    this.progress = progress;
    this.store = progress.store;
    this.toPython = toPython;
  }

  /** Take up what another tab has saved. */
  async catchUp() {
    await this.#attempt(async () => {
      let found = { version: this.#seen, image: /** @type {Uint8Array | undefined} */ (undefined) };
      await this.#withVersion("readonly", (shelf, version) => {
        if (version === this.#seen) return;
        const request = shelf.get("image");
        request.onsuccess = () => {
          found = { version, image: request.result };
        };
      });
      if (found.image && !this.progress.follow(this.toPython(found.image))) {
        await this.#putAside(found.image);
      }
      this.#seen = found.version;
    });
  }

  /** Resolves once every change is stored, or the learner has been told that it is not. */
  async save() {
    for (let image = this.#image(), overtaken = true; image && overtaken; image = this.#image()) {
      overtaken = false;
      await this.#attempt(async () => {
        await this.#withVersion("readwrite", (shelf, version) => {
          overtaken = version !== this.#seen;
          if (overtaken) return;
          shelf.put(image, "image");
          shelf.put(version + 1, "version");
        });
        if (overtaken) return this.catchUp();
        this.#seen += 1;
        this.store.saved();
      });
    }
  }

  /** @returns {Uint8Array | undefined} */
  #image() {
    const image = this.store.image();
    const bytes = image?.toJs();
    image?.destroy();
    return bytes;
  }

  /** @param {Uint8Array} image */
  #putAside(image) {
    return this.#withVersion("readwrite", (shelf, version) => {
      shelf.put(image, `damaged ${version}`);
      shelf.delete("image");
    });
  }

  /** One transaction.
   * @param {IDBTransactionMode} mode @param {(shelf: IDBObjectStore, version: number) => void} use */
  async #withVersion(mode, use) {
    this.#database ??= openDatabase();
    const transaction = (await this.#database).transaction(SHELF, mode);
    await new Promise((resolve, reject) => {
      const shelf = transaction.objectStore(SHELF);
      const request = shelf.get("version");
      request.onsuccess = () => {
        try {
          use(shelf, request.result ?? 0);
        } catch (error) {
          reject(error);
          transaction.abort();
        }
      };
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
  }

  /** @param {() => Promise<void>} step */
  async #attempt(step) {
    try {
      await step();
    } catch (error) {
      this.#database = undefined; // A browser may close it while the page is asleep.
      const full = error instanceof DOMException && error.name === "QuotaExceededError";
      this.progress.not_saved(full);
    }
  }
}
