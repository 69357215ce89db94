import type { JSX } from "preact";
import type { Part } from "./controls";
import { Keep } from "./keep";
import { Panel } from "./panel";
import { PinnedVerdict, Results } from "./results";
import { Reading } from "./table";

function Status({ store }: Part): JSX.Element {
  const waiting = store.downloads.map(({ name }) => name).join(", ");
  return (
    <div id="status">
      <div id="notices" role="status">
        {store.notices.map((notice, i) => (
          <p key={i}>{notice}</p>
        ))}
        {store.notices.length > 0 && <button onClick={() => store.notify([])}>Close</button>}
      </div>
      {store.isBusy && (
        <div id="busy">
          {waiting && <p role="status">Preparing {waiting}</p>}
          {store.progress === undefined ? (
            <progress key="unknown" aria-label="Calculating" />
          ) : (
            <progress key="known" aria-label="Calculating" value={store.progress} />
          )}
          <button id="cancel" onClick={() => store.cancel()}>
            Cancel
          </button>
        </div>
      )}
    </div>
  );
}

export function Page({ store }: Part): JSX.Element {
  return (
    <>
      <style>{store.form?.style}</style>
      <header>
        <div class="masthead">
          <p class="brand">metabenefit</p>
          <button class="save" onClick={() => store.saveWork()}>
            Save my work
          </button>
        </div>
        <h1>Will this test help in my setting?</h1>
        <p>Your data never leave this device.</p>
      </header>
      <main>
        <div>
          <PinnedVerdict store={store} />
          <Panel store={store} />
        </div>
        <div id="output">
          <p id="fault" class={`fault ${store.isAnswered ? "" : "outdated"}`} role="alert">
            {store.answer?.fault?.message}
          </p>
          <Reading store={store} />
          <Results store={store} />
          <Keep store={store} />
        </div>
        <Status store={store} />
      </main>
    </>
  );
}
