// Keeps the results in step with the table and the controls.
import { DataView } from "./data-view";
import { byId, field } from "./dom";
import { Cancelled, Engine } from "./engine";
import type { Argument, Question, Report, Table } from "./protocol";
import { showAnswer, showCode, showView } from "./results-view";
import { Setting } from "./setting";

export class Analysis {
  readonly setting = new Setting(() => void this.update());
  readonly data = new DataView(
    () => void this.read(),
    () => void this.update(),
  );
  view = "answer";
  sheet = "";

  private readonly quick = new Engine(
    (done) => (byId<HTMLProgressElement>("progress").value = done),
  );
  private readonly slow = new Engine(
    (done) => (byId<HTMLProgressElement>("progress").value = done),
  );
  private table?: Table;
  private isRead = false;
  private answering = false;
  private report?: Promise<Report>;
  private tasks = 0;
  /** Counts changes, so that a reply to an older question is never shown. */
  private edition = 0;

  /** Forgets the table and its results. */
  clear(): void {
    this.cancel();
    this.outdate();
    this.table = undefined;
    this.isRead = false;
    this.data.reset();
    this.withdraw();
  }

  async read(table = this.table): Promise<void> {
    if (!table) return;
    this.table = table;
    this.isRead = false;
    this.outdate();
    await this.attempt(async () => {
      const question = { data: this.data.reading(), local: [], rest: [] };
      const inspection = await this.quick.ask("inspect", table, question);
      byId("section-style").textContent = inspection.style;
      this.data.show(inspection);
      if (inspection.fault) {
        byId<HTMLDetailsElement>("reading").open = true;
        document.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
        throw new Error(inspection.fault.message);
      }
      this.setting.adapt(inspection);
      this.isRead = true;
      await this.update();
    });
  }

  /** Changes during a calculation wait for it, and then only the last is answered. */
  async update(): Promise<void> {
    this.outdate();
    if (this.answering || !this.table || !this.isRead) return;
    const [table, edition] = [this.table, this.edition];
    this.answering = true;
    await this.attempt(async () => {
      const question = this.question();
      const answer = await this.quick.ask("answer", table, question);
      if (edition !== this.edition) return;
      showAnswer(answer);
      showCode(answer.command, table.name, this.sheet, question);
      byId("fault").textContent = "";
    });
    this.answering = false;
    if (edition !== this.edition) await this.update();
    else await this.showView();
  }

  async showView(): Promise<void> {
    byId("answer").hidden = this.view !== "answer";
    byId("further").replaceChildren();
    if (this.view === "answer" || byId("verdicts").childElementCount === 0) return;
    await this.withReport((report) => this.view !== "answer" && showView(this.view, report));
  }

  async withReport(use: (report: Report) => unknown): Promise<void> {
    const table = this.table;
    if (!table || !this.isRead) return;
    await this.attempt(async () => {
      use(await (this.report ??= this.slow.ask("report", table, this.question())));
    });
  }

  cancel(): void {
    if (this.answering) this.withdraw();
    this.quick.cancel();
    this.slow.cancel();
    this.report = undefined;
  }

  async attempt(task: () => Promise<void>): Promise<void> {
    this.showBusy(1);
    try {
      await task();
    } catch (cause) {
      if (!(cause instanceof Cancelled)) this.withdraw((cause as Error).message);
    }
    this.showBusy(-1);
  }

  private question(): Question {
    const compare = field("compare").value.trim();
    const prior: Argument[] = field("prior").value === "weak" ? [] : [["prior", "wishart"]];
    return {
      data: [
        ...this.data.reading(),
        ...this.data.without(),
        this.setting.thresholds(),
        ...prior,
        ["ess", this.setting.isRiskModel ? "4000" : "15000"],
      ],
      local: this.setting.local(),
      rest: [
        ["focus", String(this.setting.threshold)],
        ...(compare ? [["compare", compare] satisfies Argument] : []),
      ],
    };
  }

  private outdate(): void {
    this.edition += 1;
    this.slow.cancel();
    this.report = undefined;
  }

  private withdraw(reason = ""): void {
    for (const id of ["verdicts", "answer", "further", "command", "r-code"])
      byId(id).replaceChildren();
    byId("fault").textContent = reason;
  }

  private showBusy(change: number): void {
    if (this.tasks === 0) byId("progress").removeAttribute("value");
    this.tasks += change;
    byId("results").ariaBusy = String(this.tasks > 0);
  }
}
