// The controls for the user's setting: local counts and the threshold.
import { byId, field } from "./dom";
import type { Question, Scale } from "./protocol";

const POSITIVES = ["positives", "tested"];
const DISEASED = ["diseased", "verified"];
const COUNTS = [...POSITIVES, ...DISEASED];
const valuesOf = (ids: string[]): string[] => ids.map((id) => field(id).value);

export class Setting {
  threshold?: number;
  private scale?: Scale;
  /** A risk model's positives, by the threshold at which they were entered. */
  private readonly positives = new Map<number | undefined, string[]>();

  constructor(onChange: () => void) {
    for (const id of COUNTS) field(id).oninput = onChange;
    field("threshold").oninput = () => {
      this.moveTo(field("threshold").valueAsNumber);
      onChange();
    };
  }

  fill(threshold?: number, audit: number[] = []): void {
    this.threshold = threshold;
    this.positives.clear();
    COUNTS.forEach((id, i) => (field(id).value = String(audit[i] ?? "")));
  }

  adapt(scale: Scale): void {
    this.scale = scale;
    field("threshold").max = String(scale.stops.length - 1);
    field("threshold").valueAsNumber = scale.start;
    this.moveTo(scale.start);
  }

  state(): Omit<Question, "roles" | "options"> {
    const { threshold, scale } = this;
    return { positives: valuesOf(POSITIVES), diseased: valuesOf(DISEASED), threshold, scale };
  }

  private moveTo(place: number): void {
    if (!this.scale) return;
    const threshold = this.scale.stops[place];
    if (this.scale.ofRiskModel) {
      this.positives.set(this.threshold, valuesOf(POSITIVES));
      POSITIVES.forEach((id, i) => (field(id).value = this.positives.get(threshold)?.[i] ?? ""));
    }
    this.threshold = threshold;
    const { needless, risk, spoken, positives } = this.scale.words[place];
    byId("needless").textContent = needless;
    byId("risk").textContent = risk;
    byId("positives-at").textContent = positives;
    field("threshold").ariaValueText = spoken;
  }
}
