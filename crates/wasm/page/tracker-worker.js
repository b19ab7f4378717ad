// The page's end of a worker that has a tracker of its own, and a copy of the storage to answer from.

/**
 * @typedef {{ answer: "wants", fight: string | null } | { answer: "done", reply: Reply | null, records: Stored[] }} Answer
 * @typedef {{ call: Call, isFirst: boolean, isAfresh: boolean, news: News, wanted?: { fight: string | null } }} Question
 * @typedef {{ module: string, unpacker: string }} Packed The tracker in Brotli and Z85, and what unpacks it in gzip and base64.
 */

/** The worker has failed, and not the storage. */
class WorkerFailure extends Error {}

/** @param {string} id */
function embedded(id) {
  return document.getElementById(id)?.textContent ?? "";
}

/** @returns {Packed} */
function packedModules() {
  return { module: embedded("module"), unpacker: embedded("unpacker") };
}

const workerAddress = URL.createObjectURL(new Blob([embedded("worker")], { type: "text/javascript" }));

/** The first worker unpacks and compiles it, and the others are handed the result. @type {WebAssembly.Module | undefined} */
let compiled;

class TrackerWorker {
  #worker = new Worker(workerAddress);
  #ready = this.#ask(compiled ? { module: compiled } : { packed: packedModules() }).then((module) => (compiled ??= module));
  /** The version of its copy; none if it has no copy to trust. @type {number | undefined} */
  #seen;
  /** The one that the copy came from. @type {IDBDatabase | undefined} */
  #database;

  /** @param {object} message @returns {Promise<any>} */
  #ask(message) {
    return new Promise((resolve, reject) => {
      this.#worker.onmessage = ({ data }) => ("failure" in data ? reject(new WorkerFailure(data.failure)) : resolve(data.result));
      this.#worker.onerror = (event) => reject(new WorkerFailure(event.message));
      this.#worker.postMessage(message);
    });
  }

  /**
   * Answers a call from the latest state, and returns once all that it changed is stored.
   * @param {Call} call
   * @param {boolean} isFirst
   * @returns {Promise<{ reply: Reply | null, hasStored: boolean }>} With no reply, `finish` gives it.
   */
  async answer(call, isFirst) {
    /** @type {{ fight: string | null } | undefined} */
    let wanted;
    // A commit checks for itself that nothing is newer, so a command need not wait for a look at the storage.
    let isHopeful = call.method === "POST";
    for (; ; isHopeful = false) {
      const database = await connect();
      const seen = database === this.#database ? this.#seen : undefined;
      const noNews = isHopeful && seen !== undefined ? { version: seen, changes: "" } : undefined;
      const [news] = await Promise.all([noNews ?? readNews(database, seen, wanted), this.#ready]);
      [this.#database, this.#seen] = [database, undefined];
      /** @type {Answer} */
      const answer = await this.#ask({ question: { call, isFirst, isAfresh: seen === undefined, news, wanted } });
      if (answer.answer === "wants") {
        this.#seen = news.version;
        // A call that wants a second fight is likely to want them all.
        wanted = { fight: wanted ? null : answer.fight };
        continue;
      }
      const hasStored = answer.records.length > 0;
      if (hasStored && !(await commit(database, news.version, answer.records))) continue;
      this.#seen = news.version + Number(hasStored);
      if (hasStored || !noNews) return { reply: answer.reply, hasStored };
    }
  }

  /** @returns {Promise<Reply>} */
  finish() {
    return this.#ask({ finish: true });
  }

  dismiss() {
    this.#worker.terminate();
  }
}
