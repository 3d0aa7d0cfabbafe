import { useEffect, useState } from "../lib/preact.js";
import { useEvent } from "../ui/hooks.js";

/** A table that has stood still this long is no reason to run a battery down. */
const LONGEST_ROUND_MS = 5 * 60_000;

/**
 * Keeps a phone's screen on while its owner waits for the others. Browsers offer this only over https and on localhost.
 * @param {boolean} playing
 * @param {number} round
 */
export function useAwake(playing, round) {
  const [hidden, setHidden] = useState(document.hidden);
  useEvent(document, "visibilitychange", () => setHidden(document.hidden));
  useEffect(() => {
    if (!playing || hidden) return;
    // A phone that is saving power refuses, which is its right.
    const lock = navigator.wakeLock?.request("screen").catch(() => undefined);
    const release = () => lock?.then((held) => held?.release());
    const timer = setTimeout(release, LONGEST_ROUND_MS);
    return () => {
      clearTimeout(timer);
      release();
    };
  }, [playing, hidden, round]);
}
