import type { JSX } from "preact";
import type { Verdict, View } from "../protocol";
import { ANSWER } from "../store";
import type { Part } from "./controls";

function Card({ verdict, pUseful, headline, sentence }: Verdict): JSX.Element {
  return (
    <div class={`verdict ${verdict}`}>
      <strong>{headline}</strong>
      <meter value={pUseful} aria-label={headline} />
      {sentence}
    </div>
  );
}

const faultLines = (faults: string[] = []): JSX.Element[] =>
  faults.map((fault) => (
    <p key={fault} class="fault">
      {fault}
    </p>
  ));

const markupOf = ({ html }: View): JSX.Element => (
  <div dangerouslySetInnerHTML={{ __html: html }} />
);

function Content({ store }: Part): JSX.Element {
  const { view } = store;
  if (store.viewName !== ANSWER) {
    return (
      <div id="further">
        {faultLines(view?.fault ? [view.fault.message] : view?.value.failures)}
        {view?.value && markupOf(view.value)}
      </div>
    );
  }
  const answer = store.answer?.value;
  return (
    <div id="answer">
      {answer && answer.notes.length > 0 && (
        <ul class="notes">
          {answer.notes.map((note) => (
            <li key={note}>{note}</li>
          ))}
        </ul>
      )}
      {answer && markupOf(answer)}
    </div>
  );
}

export function Results({ store }: Part): JSX.Element {
  const answer = store.answer?.value;
  const views = store.form?.views ?? [];
  return (
    <section
      id="results"
      aria-labelledby="results-title"
      aria-busy={store.isBusy}
      class={store.isAnswered ? "" : "outdated"}
    >
      <h2 id="results-title" class="spoken">
        Results
      </h2>
      {store.isCancelled && !store.isComplete && (
        <p id="cancelled" class="buttons">
          Cancelled. <button onClick={() => store.start()}>Start again</button>
        </p>
      )}
      <div id="verdicts" aria-live="polite">
        {faultLines(answer?.failures)}
        {answer?.verdicts.map((verdict, i) => (
          <Card key={i} {...verdict} />
        ))}
      </div>
      {views.length > 0 && (
        <nav id="views" aria-label="Views">
          {[{ value: ANSWER, label: "Answer" }, ...views].map(({ value, label }) => (
            <button
              key={value}
              aria-pressed={value === store.viewName}
              onClick={() => store.chooseView(value)}
            >
              {label}
            </button>
          ))}
        </nav>
      )}
      <Content store={store} />
    </section>
  );
}

/** On a phone, it stays in sight while the counts are typed. Screen readers have the cards. */
export function PinnedVerdict({ store }: Part): JSX.Element {
  const { value, fault } = store.answer ?? {};
  const first = value?.verdicts[0];
  return (
    <div id="pinned" aria-hidden="true">
      <p
        class={`${fault ? "fault" : (first?.verdict ?? "")} ${store.isAnswered ? "" : "outdated"}`}
      >
        <span>
          {fault?.message ?? first?.headline ?? (store.isBusy ? "Calculating…" : "See below")}
        </span>
        <b>{first?.chance}</b>
      </p>
    </div>
  );
}
