-- For wrk: each request gives one of 1,000 players a coin, under a new key.
-- luacheck: globals request done wrk
local started, orders = os.time(), 0

function request()
  orders = orders + 1
  wrk.headers["Idempotency-Key"] = started .. "-" .. orders
  local body = ('{"player": "buyer%d", "item": "gold", "count": 1}'):format(orders % 1000)
  return wrk.format("POST", "/v1/add", nil, body)
end

function done(summary, latency)
  local errors = summary.errors
  print(('{"requests": %d, "requests_per_second": %f, "p99_ms": %f, "failed": %d}'):format(
    summary.requests, summary.requests / summary.duration * 1e6, latency:percentile(99) / 1000,
    errors.connect + errors.read + errors.write + errors.status + errors.timeout))
end
