// Everything that the user can say, in the order of need.
import type { ComponentChildren, JSX } from "preact";
import { withPriorFile } from "../question";
import { openFile } from "../sources";
import { callsForAttention, Controls, controlsAt, type Part } from "./controls";
import { Evidence, FileButton } from "./evidence";
import { Fold } from "./fold";
import { DownloadButtons } from "./keep";
import { Setting } from "./setting";

const FURTHER_PLACES = {
  setting: "More on your setting",
  studies: "Leave studies out",
  differences: "Subgroups and covariates",
  reference: "An imperfect reference standard",
  report: "The report and its figures",
  options: "The method",
};

function Step({
  store,
  place,
  title,
}: Part & { place: string; title: string }): JSX.Element | null {
  if (controlsAt(store, [place]).length === 0) return null;
  return (
    <section id={`${place}-section`} aria-label={title}>
      <h2>{title}</h2>
      <Controls store={store} place={place} />
    </section>
  );
}

interface GroupProps extends Part {
  place: string;
  title: string;
  children?: ComponentChildren;
}

function Group({ store, place, title, children }: GroupProps): JSX.Element | null {
  if (controlsAt(store, [place]).length === 0) return null;
  return (
    <Fold id={`${place}-section`} title={title} isCalledFor={callsForAttention(store, [place])}>
      <Controls store={store} place={place} />
      {children}
    </Fold>
  );
}

function PriorFile({ store }: Part): JSX.Element | null {
  if (!store.form?.controls.some(({ key }) => key === "prior")) return null;
  const open = (file: File): Promise<void> =>
    openFile(file).then(
      (opened) => store.change(withPriorFile(store.work, opened)),
      (cause: Error) => store.notify([cause.message]),
    );
  return (
    <FileButton
      id="prior-file"
      label="Open a file of priors"
      onFiles={([file]) => void open(file)}
    />
  );
}

export function Panel({ store }: Part): JSX.Element {
  const { form } = store;
  const further = Object.keys(FURTHER_PLACES);
  return (
    <div id="controls">
      <Evidence store={store} />
      <Step store={store} place="analysis" title="2. The analysis" />
      {form?.slider && <Setting store={store} slider={form.slider} />}
      <Step store={store} place="cutoffs" title="4. Your cut-off" />
      <Group store={store} place="tests" title="Tests to compare" />
      {form?.downloads.some(({ place }) => place === "sharing") && (
        <Fold id="sharing-section" title="Share counts, not patients" isCalledFor={!form.slider}>
          <Controls store={store} place="sharing" />
          <p class="buttons">
            <DownloadButtons store={store} place="sharing" />
          </p>
        </Fold>
      )}
      {controlsAt(store, further).length > 0 && (
        <Fold
          id="more-section"
          title="More options"
          isCalledFor={callsForAttention(store, further)}
        >
          {Object.entries(FURTHER_PLACES).map(([place, title]) => (
            <Group key={place} store={store} place={place} title={title}>
              {place === "options" && <PriorFile store={store} />}
            </Group>
          ))}
        </Fold>
      )}
    </div>
  );
}
