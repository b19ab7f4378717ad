// What runs inside a `TrackerWorker`. The bindings that stand before this script give `wasm_bindgen` and `unpacker`.

/** @type {InstanceType<typeof wasm_bindgen.OfflineTracker>} */
let tracker;

/** @param {string} base64 */
function bytesOf(base64) {
  const text = atob(base64);
  const bytes = new Uint8Array(text.length);
  for (let place = 0; place < text.length; place += 1) bytes[place] = text.charCodeAt(place);
  return bytes;
}

/** @param {Packed} packed */
async function unpack(packed) {
  const stream = new Response(bytesOf(packed.unpacker)).body?.pipeThrough(new DecompressionStream("gzip"));
  unpacker.initSync({ module: await WebAssembly.compile(await new Response(stream).arrayBuffer()) });
  return WebAssembly.compile(unpacker.unpack(new TextEncoder().encode(packed.module)));
}

/** @param {Question} question @returns {Promise<Answer>} */
async function answer({ call, isFirst, isAfresh, news, wanted }) {
  if (isAfresh) {
    tracker?.free();
    tracker = new wasm_bindgen.OfflineTracker();
  }
  tracker.hear(news.changes);
  if (wanted && news.histories !== undefined) tracker.read(wanted.fight, news.histories);
  const { method, target, body = "" } = call;
  const message = wasm_bindgen.OfflineTracker.refuse(target, typeof body === "string" ? body.length : body.size);
  if (message) return { answer: "done", reply: { kind: "refusal", status: 413, message }, records: [] };
  const bytes = typeof body === "string" ? new TextEncoder().encode(body) : new Uint8Array(await body.arrayBuffer());
  return JSON.parse(tracker.answer(method === "POST", target, bytes, isFirst));
}

/** @param {{ question?: Question, finish?: true, module?: WebAssembly.Module, packed?: Packed }} message */
async function serve({ question, finish, module, packed }) {
  if (question) return answer(question);
  if (finish) return JSON.parse(tracker.finish());
  if (packed) module = await unpack(packed);
  if (!module) throw new Error("the worker was given no module");
  wasm_bindgen.initSync({ module });
  return module;
}

onmessage = ({ data }) =>
  serve(data).then(
    (result) => postMessage({ result }),
    (error) => postMessage({ failure: String(error) }),
  );
