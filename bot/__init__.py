"""The running program: fetch, store, rate, forecast, deliver, settle."""
