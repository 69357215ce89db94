// The controls that the core declares. They hold nothing: the question does.
import type { JSX } from "preact";
import type { Choice, Control } from "../protocol";
import { valueOf, withEntry } from "../question";
import { type Store, TYPING_PAUSE } from "../store";

export interface Part {
  store: Store;
}

export const isNamedByFault = (store: Store, key: string): boolean =>
  store.answer?.fault?.controls.includes(key) ?? false;

const isFilled = (store: Store, { key }: Control): boolean =>
  store.work.question.entries.some((entry) => entry.key === key);

export function controlsAt(store: Store, places: string[]): Control[] {
  return (store.form?.controls ?? []).filter(
    (control) =>
      places.includes(control.place) &&
      (control.isShown || isFilled(store, control) || isNamedByFault(store, control.key)),
  );
}

/** Whether something there bears on the answer, or a fault asks for it. */
export const callsForAttention = (store: Store, places: string[]): boolean =>
  controlsAt(store, places).some((x) => isFilled(store, x) || isNamedByFault(store, x.key));

export const optionsOf = (choices: Choice[]): JSX.Element[] =>
  choices.map(({ value, label }) => (
    <option key={value} value={value}>
      {label}
    </option>
  ));

function Field({ store, control, of }: Part & { control: Control; of?: Choice }): JSX.Element {
  const { key, widget, placeholder, help } = control;
  const entry = { key, of: of?.value ?? "" };
  const value = valueOf(store.work.question, key, entry.of);
  const set = (typed: string, pause?: number): void =>
    store.ask(withEntry(store.work.question, { ...entry, value: typed }), pause);
  const [id, label] = of ? [undefined, of.label] : [key, control.label];
  if (widget === "flag" || widget === "on" || widget === "off") {
    const checked = (value === "") === (widget === "off");
    const toggled = value === "" ? (widget === "flag" ? "true" : widget) : "";
    return (
      <label class="switch" title={help}>
        <input id={id} type="checkbox" checked={checked} onChange={() => set(toggled)} />
        {label}
      </label>
    );
  }
  const choices = of ? control.values : control.choices;
  return (
    <label title={help}>
      {label}
      {choices.length > 0 ? (
        <select
          id={id}
          value={choices.some((choice) => choice.value === value) ? value : ""}
          onChange={(event) => set(event.currentTarget.value)}
        >
          {optionsOf(choices)}
        </select>
      ) : (
        <input
          id={id}
          value={value}
          placeholder={placeholder}
          autocomplete="off"
          onInput={(event) => set(event.currentTarget.value, TYPING_PAUSE)}
        />
      )}
    </label>
  );
}

export function Controls({ store, place }: Part & { place: string }): JSX.Element {
  const shown = controlsAt(store, [place]).map((control) =>
    ["box", "list", "flag"].includes(control.widget) ? (
      <Field key={control.key} store={store} control={control} />
    ) : (
      <fieldset key={control.key} id={control.key} class={control.widget}>
        <legend>{control.label}</legend>
        {control.choices.map((choice) => (
          <Field key={choice.value} store={store} control={control} of={choice} />
        ))}
      </fieldset>
    ),
  );
  return <>{shown}</>;
}
