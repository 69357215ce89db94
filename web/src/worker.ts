import load from "metabenefit-core";
import { Host } from "./host";
import type { Call, Message, OpenFile } from "./protocol";

type Service = (bytes: Uint8Array, ...values: unknown[]) => Uint8Array;

let shown = 0;
let files: OpenFile[] = [];
let host = new Host(files);

const loading = load().then((core) => {
  const show = (progress: number): void => {
    if (Math.abs(progress - shown) < 0.01) return;
    shown = progress;
    postMessage({ progress } satisfies Message);
  };
  const serve = (call: number, start: number, size: number, replySize: number): number => {
    const [name, ...values] = JSON.parse(core.UTF8ToString(call)) as [keyof Host, ...unknown[]];
    try {
      const bytes = core.HEAPU8.slice(start, start + size);
      const reply = (host[name] as Service).call(host, bytes, ...values);
      const place = core._malloc(reply.length + 1);
      if (place !== 0) core.HEAPU8.set(reply, place);
      core.HEAPU32[replySize / 4] = reply.length;
      return place;
    } catch {
      return 0;
    }
  };
  core._attach(core.addFunction(show, "vd"), core.addFunction(serve, "iiiii"));
  return core;
});

async function checksum(bytes: BufferSource): Promise<string> {
  if (!isSecureContext) return "";
  const digest = new Uint8Array(await crypto.subtle.digest("SHA-256", bytes));
  return "sha256:" + Array.from(digest, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

async function described({ bytes, ...file }: OpenFile): Promise<object> {
  return { ...file, size: bytes.length, checksum: await checksum(bytes) };
}

async function respond(call: Call): Promise<void> {
  const core = await loading;
  files = call.files ?? files;
  host = new Host(files);
  const held = call.files && (await Promise.all(call.files.map(described)));
  const request = core.stringToNewUTF8(JSON.stringify({ ...call, files: held }));
  const reply = core.UTF8ToString(core._respond(request));
  core._free(request);
  postMessage(JSON.parse(reply));
}

onmessage = ({ data }: MessageEvent<Call>) => respond(data).catch((cause) => reportError(cause));
