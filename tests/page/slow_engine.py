"""An engine that can be held up or made to fail, on a server or in the browser alike."""

# Every question passes through `window.onAsk`, which may delay it or change it.
_INTERCEPT = """{
  const [fetchNow, postNow] = [fetch, Worker.prototype.postMessage];
  const through = async (asked) =>
    asked?.body && window.onAsk ? { ...asked, body: await onAsk(asked.body) } : asked;
  window.fetch = async (address, options) => fetchNow(address, await through(options));
  Worker.prototype.postMessage = async function (job, ...more) {
    postNow.call(this, await through(job), ...more);
  };
}"""
_LAG = """(times) => {
  let asked = 0;
  const released = new Promise((resolve) => (window.letThrough = resolve));
  const late = (resolve) => times.length && setTimeout(resolve, times[asked++ % times.length]);
  window.onAsk = (body) => Promise.race([released, new Promise(late)]).then(() => body);
}"""
_SPOIL = "(word) => void (window.onAsk = (body) => body.replace(word, 'nonsense'))"


class SlowEngine:
    """Make one before the page is opened."""

    def __init__(self, page):
        self.page = page
        page.add_init_script(_INTERCEPT)

    def hold(self):
        self.page.evaluate(_LAG, [])

    def lag(self, milliseconds):
        """Each answer is late by the next of these."""
        self.page.evaluate(_LAG, milliseconds)

    def refuse(self, word):
        """Spoil every question with this word in it."""
        self.page.evaluate(_SPOIL, word)

    def release(self):
        self.page.evaluate("() => { window.onAsk = null; window.letThrough?.(); }")
