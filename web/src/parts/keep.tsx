// Files to save, and the code that repeats the analysis.
import type { JSX } from "preact";
import type { Part } from "./controls";
import { Fold } from "./fold";

export function DownloadButtons({ store, place }: Part & { place: string }): JSX.Element {
  const offered = store.form?.downloads.filter((offer) => offer.place === place) ?? [];
  return (
    <>
      {offered.map(({ value, label }) => (
        <button key={value} class="save" onClick={() => store.download(value)}>
          {label}
        </button>
      ))}
    </>
  );
}

function Code({ id, what, code = "" }: { id: string; what: string; code?: string }): JSX.Element {
  return (
    <>
      <pre id={id}>{code}</pre>
      <button disabled={!code} onClick={() => void navigator.clipboard.writeText(code)}>
        Copy {what}
      </button>
    </>
  );
}

export function Keep({ store }: Part): JSX.Element {
  // The code goes at once with a change, since it could be copied while the answer is on its way.
  const answer = store.isAnswered ? store.answer?.value : undefined;
  return (
    <section aria-labelledby="keep-title" hidden={!store.form?.downloads.length}>
      <h2 id="keep-title">Download</h2>
      <p class="hint">{store.form?.caveat}</p>
      <p class="buttons">
        <DownloadButtons store={store} place="main" />
      </p>

      <Fold id="code-section" title="More files, and the code">
        <p class="buttons">
          <DownloadButtons store={store} place="more" />
        </p>
        <Code id="command" what="the command" code={answer?.command} />
        <Code id="r-code" what="the R code" code={answer?.rCode} />
      </Fold>
    </section>
  );
}
