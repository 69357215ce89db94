// What the browser's libraries do for the core, which alone interprets a file.
import { analyse } from "chardet";
import { unzipSync, unzlibSync, type UnzipFileInfo } from "fflate";
import type { OpenFile } from "./protocol";

type Bytes = Uint8Array;

const encoder = new TextEncoder();
const asJson = (value: unknown): Bytes => encoder.encode(JSON.stringify(value));

/** Each service takes the bytes that the core sent, and throws if it cannot serve. */
export class Host {
  private readonly decoders: TextDecoder[] = [];

  constructor(private readonly tables: OpenFile[]) {}

  slice(_: Bytes, table: number, start: number, end: number): Bytes {
    return this.tables[table].bytes.subarray(start, end);
  }

  entries(_: Bytes, table: number): Bytes {
    const found: UnzipFileInfo[] = [];
    unzipSync(this.tables[table].bytes, { filter: (entry) => found.push(entry) < 0 });
    return asJson(found);
  }

  unzip(_: Bytes, table: number, entry: string): Bytes {
    return unzipSync(this.tables[table].bytes, { filter: ({ name }) => name === entry })[entry];
  }

  inflate(packed: Bytes, size: number): Bytes {
    return unzlibSync(packed, { out: new Uint8Array(size) });
  }

  matchEncodings(bytes: Bytes): Bytes {
    return asJson(analyse(bytes));
  }

  openDecoder(_: Bytes, encoding: string): Bytes {
    return asJson(this.decoders.push(new TextDecoder(encoding, { fatal: true })) - 1);
  }

  decode(piece: Bytes, decoder: number, isLast: boolean): Bytes {
    return encoder.encode(this.decoders[decoder].decode(piece, { stream: !isLast }));
  }
}
