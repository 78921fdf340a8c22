-- Notes that an owner has a session, so that erasure can find it. Gives 0 if the owner has been erased.
--
-- A session is scored with the latest that it can end, in milliseconds by the caller's clock.
local sessions, erased = KEYS[1], KEYS[2]
local session, now, longest = ARGV[1], tonumber(ARGV[2]), tonumber(ARGV[3])

if redis.call('EXISTS', erased) == 1 then
  return 0
end
redis.call('ZADD', sessions, now + longest, session)
redis.call('ZREMRANGEBYSCORE', sessions, '-inf', now)
if redis.call('PTTL', sessions) < longest then
  redis.call('PEXPIRE', sessions, longest)
end
return 1
