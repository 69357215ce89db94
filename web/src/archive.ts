// Makes a file of what the core gives, and hands it to the browser.
import { strToU8, zipSync, type Zippable } from "fflate";
import type { Download, Member } from "./protocol";

// A canvas fails silently beyond these.
const MOST_PIXELS = 16e6;
const LONGEST_SIDE = 16_000;

async function drawn({ content, pngWidth }: Member): Promise<Uint8Array> {
  const image = new Image();
  image.src = `data:image/svg+xml,${encodeURIComponent(content)}`;
  await image.decode();
  const shape = image.naturalHeight / image.naturalWidth;
  const width = Math.floor(
    Math.min(pngWidth, Math.sqrt(MOST_PIXELS / shape), LONGEST_SIDE / shape),
  );
  const canvas = new OffscreenCanvas(width, Math.round(width * shape));
  canvas.getContext("2d")?.drawImage(image, 0, 0, canvas.width, canvas.height);
  return new Uint8Array(await (await canvas.convertToBlob()).arrayBuffer());
}

export async function contentOf({ content, members }: Download): Promise<BlobPart> {
  if (members.length === 0) return content;
  const archive: Zippable = {};
  for (const member of members) {
    archive[member.name] = strToU8(member.content);
    if (member.pngName) archive[member.pngName] = [await drawn(member), { level: 0 }];
  }
  return new Uint8Array(zipSync(archive, { level: 1 }));
}

export function saveAs(name: string, content: BlobPart): void {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}
