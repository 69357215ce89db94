// The user's own counts, and their threshold.
import type { JSX } from "preact";
import type { Counts, Slider } from "../protocol";
import { positivesOf, thresholdOf, withPositives } from "../question";
import { TYPING_PAUSE } from "../store";
import { Controls, type Part } from "./controls";

interface PairProps {
  ids: [part: string, whole: string];
  label: string;
  /** What was done to all of the patients. */
  verb: string;
  counts: Counts;
  onChange(counts: Counts): void;
}

function Pair({ ids, label, verb, counts, onChange }: PairProps): JSX.Element {
  const box = (id: string, name: string, which: keyof Counts): JSX.Element => (
    <input
      id={id}
      aria-label={name}
      inputMode="numeric"
      autocomplete="off"
      value={counts[which]}
      onInput={(event) => onChange({ ...counts, [which]: event.currentTarget.value })}
    />
  );
  return (
    <p class="pair">
      <span>{label}</span>
      {box(ids[0], label, "part")} of {box(ids[1], `Patients ${verb}`, "whole")} {verb}
    </p>
  );
}

export function Setting({ store, slider }: Part & { slider: Slider }): JSX.Element {
  const { question } = store.work;
  const threshold = thresholdOf(question, slider);
  // A stop has its words at once; those of a typed threshold come with the next form.
  const onStop = slider.stops.findIndex(({ percent }) => percent === threshold);
  const words =
    slider.stops[onStop] ?? (slider.threshold === threshold ? slider.chosen : undefined);
  return (
    <>
      <section aria-labelledby="setting-title">
        <h2 id="setting-title">
          2. Your setting <small>if known</small>
        </h2>
        <Pair
          ids={["positives", "tested"]}
          label={`Positive tests${words?.positives ?? ""}`}
          verb="tested"
          counts={positivesOf(question, slider)}
          onChange={(counts) => store.ask(withPositives(question, slider, counts))}
        />
        <Controls store={store} place="positives" />
        <Pair
          ids={["diseased", "verified"]}
          label="Patients with the condition"
          verb="checked"
          counts={question.diseased}
          onChange={(diseased) => store.ask({ ...question, diseased })}
        />
      </section>
      <section aria-labelledby="threshold-title">
        <h2 id="threshold-title">3. Your threshold</h2>
        <label>
          I would treat <b id="needless">{words?.needless ?? "…"}</b> needlessly to catch one case.
          <input
            id="threshold"
            type="range"
            min={0}
            max={slider.stops.length - 1}
            value={onStop < 0 ? slider.place : onStop}
            aria-valuetext={words?.spoken}
            onInput={(event) =>
              store.ask({
                ...question,
                threshold: slider.stops[event.currentTarget.valueAsNumber].percent,
              })
            }
          />
        </label>
        <label class="pair">
          From a risk of{" "}
          <input
            id="risk"
            inputMode="decimal"
            autocomplete="off"
            value={threshold}
            onInput={(event) =>
              store.ask({ ...question, threshold: event.currentTarget.value }, TYPING_PAUSE)
            }
          />{" "}
          %
        </label>
      </section>
    </>
  );
}
