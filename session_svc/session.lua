-- Every operation on one session. Each is atomic, and safe to send twice.
--
-- An id is a hash of fixed length. A turn is its id followed by the message.
-- Times are milliseconds by the caller's clock. Redis's own expiry only frees the memory.
local state, turns, digests, arrivals = KEYS[1], KEYS[2], KEYS[3], KEYS[4]
local operation, now = ARGV[1], tonumber(ARGV[2])
local idle, longest = tonumber(ARGV[3]), tonumber(ARGV[4])
local most_turns, most_bytes, most_ids = tonumber(ARGV[5]), tonumber(ARGV[6]), tonumber(ARGV[7])
local FIRST, ID_BYTES, DROPPED = 8, 16, ''

local saved = redis.call('HMGET', state, 'began', 'touched', 'bytes', 'count', 'idle', 'longest')
local began, touched, bytes, count = tonumber(saved[1]), tonumber(saved[2]), tonumber(saved[3]), tonumber(saved[4])

if began and operation ~= 'append' then -- only a writer knows the tenant's TTLs
  idle, longest = tonumber(saved[5]), tonumber(saved[6])
end

local function time_left()
  return math.min(touched + idle, began + longest) - now
end

local alive = began and time_left() > 0
if operation == 'read' then
  return alive and redis.call('LRANGE', turns, 0, -1) or {}
end
if operation == 'erase' then
  local had_turns = redis.call('EXISTS', turns)
  redis.call('DEL', unpack(KEYS))
  return had_turns
end
if not alive then
  redis.call('DEL', unpack(KEYS))
  began, touched, bytes, count = now, now, 0, 0
end

local function remember(id, digest)
  count = count + 1
  redis.call('HSET', digests, id, digest)
  redis.call('ZADD', arrivals, count, id)
end

local function save()
  for _ = 1, redis.call('ZCARD', arrivals) - most_ids do
    redis.call('HDEL', digests, redis.call('ZRANGE', arrivals, 0, 0)[1])
    redis.call('ZREMRANGEBYRANK', arrivals, 0, 0)
  end
  redis.call('HSET', state, 'began', began, 'touched', touched, 'bytes', bytes, 'count', count, 'idle', idle, 'longest', longest)
  for _, key in ipairs(KEYS) do
    redis.call('PEXPIRE', key, time_left())
  end
end

-- Takes an id, a digest and a message for each. Gives the position of the first clash, from 1, or else 0.
local function append()
  local new, in_this_call = {}, {}
  for at = FIRST, #ARGV, 3 do
    local id, digest = ARGV[at], ARGV[at + 1]
    local known = in_this_call[id] or redis.call('HGET', digests, id)
    if not known then
      in_this_call[id] = digest
      new[#new + 1] = at
    elseif known ~= digest and known ~= DROPPED then
      return (at - FIRST) / 3 + 1
    end
  end
  if #new == 0 then
    return 0
  end
  for position, at in ipairs(new) do
    remember(ARGV[at], ARGV[at + 1])
    if position > #new - most_turns then
      local turn = ARGV[at] .. ARGV[at + 2]
      redis.call('RPUSH', turns, turn)
      bytes = bytes + #turn
    end
  end
  local length = redis.call('LLEN', turns)
  while length > most_turns or (bytes > most_bytes and length > 1) do
    bytes, length = bytes - #redis.call('LPOP', turns), length - 1
  end
  touched = math.max(touched, now)
  save()
  return 0
end

-- Takes ids. Their digests go too, since a short message could be guessed from one.
local function drop()
  local dropped = {}
  for at = FIRST, #ARGV do
    dropped[ARGV[at]] = true
    remember(ARGV[at], DROPPED)
  end
  for _, turn in ipairs(redis.call('LRANGE', turns, 0, -1)) do
    if dropped[turn:sub(1, ID_BYTES)] then
      bytes = bytes - #turn * redis.call('LREM', turns, 1, turn)
    end
  end
  save()
  return 0
end

local function clear()
  if alive then
    redis.call('DEL', turns)
    redis.call('HSET', state, 'bytes', 0)
  end
  return 0
end

return ({ append = append, drop = drop, clear = clear })[operation]()
