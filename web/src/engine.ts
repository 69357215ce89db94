import type { Call, Message, OpenFile, Outcome, Replies } from "./protocol";
import type { Work } from "./question";
import CoreWorker from "./worker?worker&inline";

/** The core in a worker, one task at a time. Without shared memory, only ending it cancels. */
export class Engine {
  /** The work that it is busy with. */
  busyWith?: Work;
  private worker?: Worker;
  private files?: OpenFile[];
  private abandon?: () => void;

  constructor(private readonly onProgress: (fraction: number) => void) {}

  /** Gives nothing if it is cancelled. */
  ask<Task extends keyof Replies>(
    task: Task,
    work: Work,
    name = "",
  ): Promise<Outcome<Replies[Task]> | undefined> {
    const worker = (this.worker ??= new CoreWorker());
    const files = work.files === this.files ? undefined : work.files;
    worker.postMessage({ task, question: work.question, name, files } satisfies Call);
    this.files = work.files;
    this.busyWith = work;
    return new Promise((resolve) => {
      const end = (outcome?: Outcome<unknown>): void => {
        this.busyWith = this.abandon = undefined;
        resolve(outcome as Outcome<Replies[Task]>);
      };
      this.abandon = end;
      // After a crash, as when memory runs out, the next task needs a fresh worker.
      worker.onerror = ({ message }) => {
        this.dismiss();
        end({
          fault: {
            message: `This browser could not finish the calculation. ${message ?? ""}`,
            controls: [],
          },
        });
      };
      worker.onmessage = ({ data }: MessageEvent<Message>) =>
        "progress" in data ? this.onProgress(data.progress) : end(data);
    });
  }

  cancel(): void {
    if (!this.abandon) return;
    this.dismiss();
    this.abandon();
  }

  private dismiss(): void {
    this.worker?.terminate();
    this.worker = this.files = undefined;
  }
}
