package chromium

// DeviceScript puts the device's clocks and the tab's visibility in a test's hands, and records each
// RPC request. The clocks crawl until skipped, so no poll falls due by itself on a slow machine.
const DeviceScript = `(() => {
	const real = {now: performance.now.bind(performance), Date, setTimeout, clearTimeout, fetch};
	const timers = new Map(), start = Date.now();
	let skipped = 0;
	performance.now = () => real.now() / 100 + skipped;
	window.Date = class extends real.Date {
		constructor(...args) { super(...(args.length ? args : [Date.now()])) }
		static now() { return Math.floor(start + performance.now() + device.dateError) }
	};
	window.setTimeout = (work, delay) => {
		const id = real.setTimeout.call(window, () => (timers.delete(id), work()), delay);
		timers.set(id, work);
		return id;
	};
	window.clearTimeout = id => (timers.delete(id), real.clearTimeout.call(window, id));
	window.fetch = (url, options) => {
		const reply = real.fetch.call(window, url, options), done = () => device.inFlight--;
		if (options?.method === "POST") {
			// Scans of logs, which ask for headers, are budgeted apart.
			if (!options.body.includes("eth_getBlockByNumber")) device.requestTimes.push(performance.now());
			device.inFlight++;
			// Go aborts when it is done with a reply. The wallet double has no signal.
			if (options.signal) options.signal.addEventListener("abort", done, {once: true});
			else reply.then(response => response.clone().text()).then(done, done);
			device.onRequest?.();
		}
		return reply;
	};
	Object.defineProperty(document, "visibilityState", {get: () => document.hidden ? "hidden" : device.visibility});
	window.device = {
		dateError: 0, visibility: "visible", requestTimes: [], inFlight: 0,
		// Waking every timer is safe: Go runs those that are due, to the point where they block, and sets the rest again.
		skip(milliseconds) {
			skipped += milliseconds;
			for (const [id, work] of [...timers]) if (timers.has(id)) clearTimeout(id), work();
		},
		show(visibility) {
			device.visibility = visibility;
			document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
		},
	};
})()`
