// What the daemon may call. The files of this folder are joined in one function, which ends here.
/* global Refusal, aim, aimThrough, assign, beginSearch, beginTyping, beginWatch, calm, cameBack,
   canSearch, cellReading, lastingCell, checkLeft, checkTyped, controlMedia, describeFocus, dropSpot, editorOf, elementFor,
   endPressGuard, endSearch, endTyping, endWatch, eraseMarks, flash, focusBox, guardPress, handleOf,
   hearDrop, hearNextInput, idOfOption, inOwnFormat, inspect, inspectAgain, isArranged, isRestored,
   isStillTyping, label, leaveField, lostField, mainMedia, mark, mediaState, nextChange, nextFrame,
   noteClosedRoots, noteField, noteListeners, noteSaved, optionsOf, ownFile, placePoints, presetValue,
   pressVerdict, releaseVerdict, restoreField, restoreOverlays, scrollArea, scrollList, searchLists,
   selectBefore, selectText, showText, shownChoice, snapshot, splitCode, suggestionFor, takeFocus,
   takeHostsToProbe, takePart, takesDrop, toJson, travelOf, typingShowedResults, unmute,
   underPoint, untilHidden, valueAtLastInput, wasDropped, zoom */
/* global fieldText, focusedFrame, hasCursor, pictureOf */
/* global copyText, glide, grid, gridIsShown, labelsAreStale, seenOf, selectOnPage, selectedText,
   showFirst */
/* exported api */

function endAction() {
  endPressGuard();
  endTyping();
  unmute();
  restoreOverlays();
  endWatch();
}

const values = {
  snapshot, takePart, noteListeners, noteClosedRoots, aim, aimThrough, guardPress, pressVerdict, releaseVerdict, hearDrop, takesDrop, wasDropped, nextFrame,
  untilHidden, beginWatch, calm, nextChange, endAction, inspect, inspectAgain, takeFocus, beginTyping, endTyping, checkTyped,
  isStillTyping, typingShowedResults,
  optionsOf, idOfOption, selectBefore, presetValue, hearNextInput, valueAtLastInput,
  assign, shownChoice, describeFocus, editorOf, cellReading, lastingCell,
  canSearch, scrollList, scrollArea, zoom, mainMedia, controlMedia, mediaState, flash, label, showText,
  mark, eraseMarks, noteSaved, beginSearch, searchLists, endSearch, handleOf, dropSpot, isArranged, cameBack, travelOf, ownFile,
  noteField, inOwnFormat, suggestionFor, leaveField, checkLeft, lostField, isRestored, restoreField, splitCode, focusBox,
  pictureOf, placePoints, underPoint, fieldText, focusedFrame, hasCursor, selectText,
  copyText, glide, grid, gridIsShown, labelsAreStale, seenOf, selectOnPage, selectedText, showFirst,
  isHidden: () => document.hidden,
  httpStatus: () => performance.getEntriesByType("navigation")[0]?.responseStatus ?? 0,
  address: () => location.href,
  contentType: () => document.contentType,
  origin: (id) => elementFor(id) && self.origin,
  viewport: () => ({ width: innerWidth, pinched: visualViewport.scale !== 1, bare: [visualViewport.width, visualViewport.height] }),
};
const objects = { elementFor, takeHostsToProbe, document: () => document };

const api = {
  // One string crosses the protocol much faster than a tree of values.
  async value(name, ...args) {
    try {
      return toJson({ value: (await values[name](...args)) ?? null });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      return toJson({ problem: error.problem, detail: error.message });
    }
  },
  object(name, ...args) {
    try {
      return objects[name](...args);
    } catch (error) {
      if (error instanceof Refusal) return null;
      throw error;
    }
  },
};
