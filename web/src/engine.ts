import type { Message, Question, Replies, Table } from "./protocol";
import CoreWorker from "./worker?worker&inline";

export class Cancelled extends Error {}

/** A refusal that a control of reading can mend. */
export class ReadingFault extends Error {}

/** The core in a worker, one task at a time. Without shared memory, only ending it cancels. */
export class Engine {
  private worker?: Worker;
  private tables?: Table[];
  private abandon?: () => void;

  constructor(private readonly onProgress: (fraction: number) => void) {}

  ask<Task extends keyof Replies>(
    task: Task,
    tables: Table[],
    question: Question,
  ): Promise<Replies[Task]> {
    this.cancel();
    const worker = (this.worker ??= new CoreWorker());
    worker.postMessage({ task, question, tables: tables === this.tables ? undefined : tables });
    this.tables = tables;
    return new Promise((resolve, reject) => {
      this.abandon = () => reject(new Cancelled());
      worker.onerror = () => reject(new Error("This browser cannot run the calculation."));
      worker.onmessage = ({ data }: MessageEvent<Message>) => {
        if ("progress" in data) return this.onProgress(data.progress);
        this.abandon = undefined;
        if ("error" in data) reject(new (data.isOfReading ? ReadingFault : Error)(data.error));
        else resolve(data.value as Replies[Task]);
      };
    });
  }

  cancel(): void {
    if (!this.abandon) return;
    this.worker?.terminate();
    this.abandon();
    this.worker = this.tables = this.abandon = undefined;
  }
}
