-- For wrk: cycle through the paths in a file. A line may end with the plies that its answer must have.
local requests, expected, next_request = {}, {}, 0
local threads = {}
wrong = 0

function setup(thread) table.insert(threads, thread) end

local function check(status, headers, body)
  local qfen, plies = body:match('^{"qfen":"(.-)".-"plies":(%d+)')
  if status ~= 200 or not qfen or expected["/v1/position?rules=standard&qfen=" .. qfen] ~= plies then wrong = wrong + 1 end
end

function init(arguments)
  for line in io.lines(arguments[1]) do
    local path, plies = line:match("^(%S+) ?(%d*)$")
    table.insert(requests, wrk.format("GET", path))
    expected[path] = plies
    if plies ~= "" then response = check end
  end
end

function request()
  next_request = next_request % #requests + 1
  return requests[next_request]
end

function done(summary)
  local errors = summary.errors
  local failures = errors.connect + errors.read + errors.write + errors.status + errors.timeout + threads[1]:get("wrong")
  print(summary.requests, summary.duration / 1e6, failures)
end
