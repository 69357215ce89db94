// Shows how the table was read, and takes the user's corrections.
import { byId, choiceList, make } from "./dom";
import type { Argument, Inspection } from "./protocol";

export class DataView {
  /** By column name; empty until the user corrects one. */
  private roles = new Map<string, string>();
  private readonly designs = new Map<string, string>();
  private readonly leftOut = new Set<string>();

  constructor(
    private readonly onReadingChange: () => void,
    private readonly onStudiesChange: () => void,
  ) {}

  forgetCorrections(): void {
    this.roles.clear();
    this.designs.clear();
    this.leftOut.clear();
    for (const id of ["preview", "designs", "studies"]) byId(id).replaceChildren();
  }

  chosenRoles(): [string, string][] {
    return [...this.roles];
  }

  given(): Argument[] {
    return [
      ...[...this.designs].map(([value, design]): Argument => ["design", `${value}=${design}`]),
      ...[...this.leftOut].map((label): Argument => ["without", label]),
    ];
  }

  reveal(): void {
    byId<HTMLDetailsElement>("reading").open = true;
    document.querySelector(".faulty")?.scrollIntoView({ block: "nearest" });
  }

  show(inspection: Inspection): void {
    const labels = inspection.content?.labels ?? [];
    if (inspection.content) {
      for (const label of this.leftOut) if (!labels.includes(label)) this.leftOut.delete(label);
    }
    byId("studies").replaceChildren(...labels.map((label) => this.studySwitch(label)));
    const focused = document.activeElement?.id;
    byId("preview").replaceChildren(this.table(inspection));
    const designs = new Set([...inspection.designs, ...this.designs.keys()]);
    byId("designs").replaceChildren(
      ...[...designs].map((value, i) => this.designChoice(inspection, value, i)),
    );
    if (focused && /^(role|design)-/.test(focused)) byId(focused)?.focus();
  }

  private designChoice({ form }: Inspection, value: string, index: number): HTMLElement {
    const select = choiceList(form.designs, this.designs.get(value));
    select.id = `design-${index}`;
    select.onchange = () => {
      if (select.value) this.designs.set(value, select.value);
      else this.designs.delete(value);
      this.onReadingChange();
    };
    return make("label", {}, `The design “${value}” means`, select);
  }

  private studySwitch(label: string): HTMLElement {
    const box = make("input", { type: "checkbox", checked: !this.leftOut.has(label) });
    box.onchange = () => {
      if (box.checked) this.leftOut.delete(label);
      else this.leftOut.add(label);
      this.onStudiesChange();
    };
    return make("label", {}, box, label);
  }

  private table(inspection: Inspection): HTMLElement {
    const { source, rows, names, headerRow, fault } = inspection;
    const headings = names.map((name, i) =>
      make("th", { scope: "col" }, name, this.roleChoice(inspection, i)),
    );
    const body = rows
      .filter(({ number }) => number > headerRow)
      .map(({ number, cells }) => {
        const padded = [...cells, ...names.slice(cells.length).map(() => "")];
        const shown = padded.map((text, i) => {
          const isFaulty = fault?.row === number && ["", names[i]].includes(fault.column);
          return make("td", isFaulty ? { className: "faulty", title: fault.message } : {}, text);
        });
        return make("tr", {}, make("th", { scope: "row" }, String(number)), ...shown);
      });
    const head = make("tr", {}, make("th", { scope: "col" }, "Row"), ...headings);
    return make(
      "table",
      {},
      make("caption", {}, source),
      make("thead", {}, head),
      make("tbody", {}, ...body),
    );
  }

  private roleChoice({ names, roles, form }: Inspection, column: number): HTMLElement {
    const name = names[column];
    const current = this.roles.get(name) || roles[column];
    const isOffered = form.roles.some(({ value }) => value === current);
    const choices = isOffered ? form.roles : [{ value: current, label: current }, ...form.roles];
    const select = choiceList(choices, current);
    Object.assign(select, { id: `role-${column}`, ariaLabel: `Role of ${name}` });
    select.onchange = () => {
      const role = select.value;
      // Naming one risk column unchooses the others, so the ones that were found are named too.
      names.forEach((other, i) => roles[i] === "risk" && this.roles.set(other, "risk"));
      const { ofSeveral, rival } = form.roles.find(({ value }) => value === role) ?? {};
      for (const [other, its] of this.roles) {
        if ((its === role && !ofSeveral) || (rival && its === rival)) this.roles.delete(other);
      }
      this.roles.set(name, role);
      this.onReadingChange();
    };
    return select;
  }
}
