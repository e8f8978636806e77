// Runs in the page's own world, which alone can reach a player that only a script holds.
// Silence lasts for as long as it is renewed.
() => {
  const LEASE_MS = 4000; // in case the daemon dies
  const players = new Set([speechSynthesis]);
  const undo = new Map();
  let lease;

  // Each is true if the player was making sound.
  function mute(media, late) {
    if (media.muted) return false;
    media.muted = true;
    undo.set(media, () => (media.muted = false));
    const hasSound = media.webkitAudioDecodedByteCount !== 0 || media.srcObject !== null;
    // One that turns up later may have had its say already.
    return media.volume > 0 && hasSound && (!media.paused || (late && media.played.length > 0));
  }

  function suspend(context) {
    if (context.state !== "running") return false;
    context.suspend();
    undo.set(context, () => context.state === "closed" || context.resume());
    return true;
  }

  function pause(voice) {
    if (!voice.speaking || voice.paused || undo.has(voice)) return false;
    voice.pause();
    undo.set(voice, () => voice.resume());
    return true;
  }

  function search(root) {
    for (const element of root.querySelectorAll("*")) {
      if (element instanceof HTMLMediaElement) players.add(element);
      if (element.shadowRoot) search(element.shadowRoot);
    }
  }

  function restore() {
    clearTimeout(lease);
    for (const giveBack of undo.values()) giveBack();
    undo.clear();
  }

  return {
    restore,
    add(found) {
      // The list also holds the prototypes of subclasses.
      for (const one of found) if (!Object.hasOwn(one, "constructor")) players.add(one);
    },
    search: () => search(document),
    // True if anything was making sound. It is `late` once the first search is over.
    renew(late) {
      clearTimeout(lease);
      lease = setTimeout(restore, LEASE_MS);
      const sounded = [...players].filter((one) => {
        if (one instanceof HTMLMediaElement) return mute(one, late);
        return one === speechSynthesis ? pause(one) : suspend(one);
      });
      return sounded.length > 0;
    },
  };
}
