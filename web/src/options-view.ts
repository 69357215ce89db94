// The controls that the core declares, one for each option that the page offers.
import { byId, choiceList, field, make } from "./dom";
import type { Argument, Control } from "./protocol";

export class OptionsView {
  private readonly shown = new Map<string, Control>();

  constructor(private readonly onChange: (control: Control) => void) {}

  /** A control that is there already stays, so that typing in it goes on. */
  show(controls: Control[]): void {
    for (const control of controls.filter(({ key }) => !this.shown.has(key))) {
      const { key, label, help, placeholder, place, choices } = control;
      const input = choices.length > 0 ? choiceList(choices) : make("input", { placeholder });
      Object.assign(input, { id: key, title: help, oninput: () => this.onChange(control) });
      byId(`${place}-controls`).append(make("label", {}, label, input));
      this.shown.set(key, control);
    }
  }

  /** Any other control goes, so that nothing unseen is asked. */
  keepOnly(controls: Control[]): void {
    for (const key of this.shown.keys()) {
      if (controls.some((control) => control.key === key)) continue;
      field(key).closest("label")?.remove();
      this.shown.delete(key);
    }
  }

  /** Other files have other sheets, and nothing that was said of these holds for them. */
  forgetFiles(): void {
    for (const { key, place } of this.shown.values()) if (place === "files") this.shown.delete(key);
    byId("files-controls").replaceChildren();
    this.forgetTable();
  }

  /** Only a choice of method carries over to another table. */
  forgetTable(): void {
    for (const { key, place, choices } of this.shown.values()) {
      const isOfMethod = place === "options" && choices.length > 0;
      if (place !== "files" && !isOfMethod) field(key).value = "";
    }
  }

  given(): Argument[] {
    return [...this.shown.keys()]
      .map((key): Argument => [key, field(key).value])
      .filter(([, value]) => value.trim() !== "");
  }
}
