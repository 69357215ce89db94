import type { ComponentChildren, JSX } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";

interface FoldProps {
  id: string;
  title: string;
  /** It opens when this turns true, and only the user closes it. */
  isCalledFor?: boolean;
  children: ComponentChildren;
}

/** Its content is made only while it is open, since that may be thousands of boxes. */
export function Fold({ id, title, isCalledFor = false, children }: FoldProps): JSX.Element {
  const [isOpen, setOpen] = useState(isCalledFor);
  useLayoutEffect(() => void (isCalledFor && setOpen(true)), [isCalledFor]);
  const toggle = (event: Event): void => {
    event.preventDefault();
    setOpen(!isOpen);
  };
  return (
    <details id={id} open={isOpen} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary onClick={toggle}>{title}</summary>
      {isOpen && children}
    </details>
  );
}
