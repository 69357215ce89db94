// Holds the user's work, and the core's replies. Each reply names the work that it is for, so an
// old one can never pass for the answer to a new question.
import { contentOf, saveAs } from "./archive";
import { Engine } from "./engine";
import type { Answer, Form, Outcome, Question, View } from "./protocol";
import type { Work } from "./question";
import { packWork } from "./work-file";

/** In milliseconds: to finish typing, and for a fit that is no longer wanted to end by itself. */
export const TYPING_PAUSE = 350;
const GRACE = 500;
export const ANSWER = "answer";

type Reply<Value> = Outcome<Value> & { work: Work };

const sleep = (time: number): Promise<void> => new Promise((wake) => setTimeout(wake, time));

/** The threshold and the counts leave the fit as it is. */
const sharesFit = (a: Work, b: Work): boolean =>
  a.files === b.files &&
  (["roles", "edits", "entries"] as const).every((part) => a.question[part] === b.question[part]);

/** While a cell is being mended, the controls that the table had stay in their places. */
function steadied(form: Form, before?: Form): Form {
  if (!form.fault || !before) return form;
  const gone = before.controls.filter(({ key }) => !form.controls.some((x) => x.key === key));
  return { ...form, slider: before.slider, controls: [...form.controls, ...gone] };
}

export class Store {
  /** Files that were asked for, each of the work as it was then. */
  downloads: { name: string; work: Work }[] = [];
  notices: string[] = [];
  progress?: number;
  isCancelled = false;

  private chosenView = ANSWER;
  private opening?: Promise<Work>;
  private savedWork?: Work;
  private formReply?: Reply<Form>;
  private answerReply?: Reply<Answer>;
  private viewReply?: Reply<View> & { name: string };
  private notBefore = 0;
  private readonly running = new Set<Engine>();
  private readonly quick = new Engine((done) => this.show(done));
  private readonly slow = new Engine((done) => this.show(done));

  constructor(
    public work: Work,
    private readonly onChange: () => void,
  ) {}

  /** The last one for this evidence, which may be a change behind. */
  get form(): Form | undefined {
    return this.ofThisEvidence(this.formReply)?.value;
  }

  /** One that is a change behind stays in view only while the next is on its way. */
  get answer(): Outcome<Answer> | undefined {
    return this.isAnswered || !this.isCancelled ? this.ofThisEvidence(this.answerReply) : undefined;
  }

  get isAnswered(): boolean {
    return this.answerReply?.work === this.work && !this.opening;
  }

  get viewName(): string {
    return this.form?.views.some(({ value }) => value === this.chosenView)
      ? this.chosenView
      : ANSWER;
  }

  get view(): Outcome<View> | undefined {
    const reply = this.viewReply;
    return reply?.work === this.work && reply.name === this.viewName ? reply : undefined;
  }

  get isComplete(): boolean {
    return this.isAnswered && (this.viewName === ANSWER || this.view !== undefined);
  }

  get isBusy(): boolean {
    return (
      this.downloads.length > 0 ||
      this.opening !== undefined ||
      (!this.isCancelled && !this.isComplete)
    );
  }

  get hasUnsavedWork(): boolean {
    return this.work.origin.example === undefined && this.work !== this.savedWork;
  }

  change(work: Work, pause = 0): void {
    if (work.origin !== this.work.origin) {
      this.chosenView = ANSWER;
      this.notices = [];
      this.quick.cancel();
    }
    this.work = work;
    this.opening = undefined;
    this.notBefore = performance.now() + pause;
    if (this.downloads.length === 0) this.slow.cancel();
    const outdated = this.quick.busyWith;
    if (outdated && !sharesFit(outdated, work))
      setTimeout(() => this.quick.busyWith === outdated && this.quick.cancel(), GRACE);
    this.start();
  }

  ask(question: Question, pause = 0): void {
    this.change({ ...this.work, question }, pause);
  }

  /** If that fails, the work that is open stays. */
  async open(opening: Promise<Work>): Promise<void> {
    this.opening = opening;
    this.onChange();
    try {
      const work = await opening;
      if (this.opening === opening) this.change((this.savedWork = work));
    } catch (cause) {
      if (this.opening === opening) this.opening = undefined;
      this.notify([(cause as Error).message]);
    }
  }

  chooseView(name: string): void {
    this.chosenView = name;
    this.start();
  }

  download(name: string): void {
    if (!this.downloads.some((x) => x.name === name && x.work === this.work))
      this.downloads.push({ name, work: this.work });
    this.notices = [];
    this.start();
  }

  saveWork(): void {
    const { name, bytes } = packWork((this.savedWork = this.work));
    saveAs(name, bytes);
    const privacy = this.form?.privacy ?? "";
    this.notify([`Saved ${name}. To go on later, open it as you would a table. ${privacy}`]);
  }

  cancel(): void {
    this.isCancelled = true;
    this.opening = undefined;
    const dropped = this.downloads.splice(0);
    this.quick.cancel();
    this.slow.cancel();
    this.notify(dropped.map(({ name }) => `${name} was not saved.`));
  }

  notify(notices: string[]): void {
    this.notices = notices;
    this.onChange();
  }

  /** Goes on with whatever is missing. */
  start(): void {
    this.isCancelled = false;
    void this.keepBusy(this.quick, () =>
      this.isAnswered || this.opening ? undefined : this.makeAnswer(),
    );
    this.startSlowTasks();
    this.onChange();
  }

  private startSlowTasks(): void {
    void this.keepBusy(this.slow, () => {
      if (this.downloads.length > 0) return this.makeDownload();
      return this.isAnswered && !this.isComplete ? this.makeView() : undefined;
    });
  }

  private async keepBusy(engine: Engine, next: () => Promise<void> | undefined): Promise<void> {
    if (this.running.has(engine)) return;
    this.running.add(engine);
    for (let task; !this.isCancelled && (task = next());) {
      await task;
      this.show(undefined);
    }
    this.running.delete(engine);
  }

  private async makeAnswer(): Promise<void> {
    if (performance.now() < this.notBefore) return sleep(this.notBefore - performance.now());
    const work = this.work;
    const form = await this.quick.ask("form", work);
    if (form?.value) {
      const before = this.formReply?.work.origin === work.origin ? this.formReply.value : undefined;
      this.formReply = { value: steadied(form.value, before), work };
    }
    if (!form || work !== this.work) return;
    this.onChange();
    const fault = form.fault ?? form.value.fault;
    const answer = fault ? { fault } : await this.quick.ask("answer", work);
    // While the slider moves, answers follow it. A fault in what was half typed is of no use.
    if (answer && (work === this.work || !answer.fault)) this.answerReply = { ...answer, work };
    this.startSlowTasks();
  }

  private async makeView(): Promise<void> {
    const [work, name] = [this.work, this.viewName];
    const view = await this.slow.ask("view", work, name);
    if (view) this.viewReply = { ...view, work, name };
  }

  private async makeDownload(): Promise<void> {
    const asked = this.downloads[0];
    const { name, work } = asked;
    let notices: string[];
    try {
      const made = await this.slow.ask("download", work, name);
      if (!made) return;
      if (made.fault) throw new Error(made.fault.message);
      const content = await contentOf(made.value);
      if (this.downloads[0] !== asked) return;
      saveAs(name, content);
      const since = work === this.work ? "" : ", for the question as it was when you asked";
      notices = [`Saved ${name}${since}.`, ...made.value.notes];
    } catch (cause) {
      notices = [`${name} was not saved. ${(cause as Error).message}`];
    }
    this.downloads = this.downloads.filter((other) => other !== asked);
    this.notify([...this.notices, ...notices]);
  }

  private ofThisEvidence<Value>(reply?: Reply<Value>): Reply<Value> | undefined {
    return reply?.work.origin === this.work.origin && !this.opening ? reply : undefined;
  }

  private show(progress?: number): void {
    this.progress = progress;
    this.onChange();
  }
}
