"""The Lua that the Redis store runs. Redis never rolls a script back, so a commit checks all before it writes."""

from typing import Any, TypeAlias

import msgspec

Command: TypeAlias = tuple[Any, ...]

# Fails unless the user may run every command that a commit uses, on this channel.
_CHECK_RIGHTS = """
local function check_rights(channel)
    local key = 'waterskin:any'
    for _, command in ipairs({
        {'PUBLISH', channel, 0}, {'HSET', key, 0, 0}, {'SET', key, 0}, {'UNLINK', key}, {'RENAME', key, key},
        {'EXISTS', key}, {'EXPIRE', key, 0}, {'PERSIST', key}, {'XADD', key, 0, 0, 0}, {'XTRIM', key, 'MINID', 0},
        {'ZADD', key, 0, 0}, {'ZREM', key, 0}, {'ZRANGE', key, 0, 0}, {'ZREMRANGEBYSCORE', key, 0, 0},
        {'HDEL', key, 0},
    }) do
        if not redis.acl_check_cmd(unpack(command)) then
            error({err = 'NOPERM its user may not run ' .. command[1] .. ' for Waterskin'})
        end
    end
    if redis.call('EXISTS', 'waterskin:restoring') == 1 then error({err = 'ERR a restore is unfinished'}) end
end
"""

# ARGV is the channel. The script counts as a write, so a read-only Redis refuses it, though a full one doesn't.
# It also runs the reads with which a commit checks.
READY = f"""#!lua flags=allow-oom{_CHECK_RIGHTS}
check_rights(ARGV[1])
local key = 'waterskin:any'
return {{redis.call('GET', key), redis.call('HGET', key, 0), redis.call('TYPE', key), redis.call('XRANGE', key, 0, 0)}}
"""

# KEYS are the parties. ARGV holds their revisions, the receipt's key, this process's name, the channel, the commands,
# and their binary values. Each argument has its cost, so the commands come as one MessagePack list, in which
# `true` stands for the next binary value. For the same reason, `EVENTS key first_seq events` is a command of our own.
# So are the two that keep a party's receipts in bounds.
# It gives 1, or 0 if it lost a race, or the key of a journal that holds events which were never committed.
_COMMIT = """
for i, key in ipairs(KEYS) do
    if (redis.call('HGET', key, 'revision') or '0') ~= ARGV[i] then return 0 end
end
if redis.call('EXISTS', ARGV[#KEYS + 1]) == 1 then return 0 end
local holder = KEYS[1] and redis.call('GET', KEYS[1] .. ':hold')
if holder and holder ~= ARGV[#KEYS + 2] then return 0 end

check_rights(ARGV[#KEYS + 3])
local at = #KEYS + 4
local commands = cmsgpack.unpack(ARGV[at])
local types = {
    EVENTS = 'stream', XADD = 'stream', ZADD = 'zset', ZREM = 'zset', LIST_RECEIPT = 'zset', DROP_RECEIPTS = 'zset',
}
local replaced = {}
for _, command in ipairs(commands) do
    local name, key = command[1], command[2]
    if name ~= 'PUBLISH' and not redis.acl_check_cmd('UNLINK', key) then
        error({err = 'NOPERM its user may not write ' .. key})
    end
    if name == 'RENAME' then
        if redis.call('EXISTS', key) == 0 then error({err = 'ERR a staged journal has expired'}) end
        replaced[command[3]] = true
    elseif name == 'UNLINK' then
        replaced[key] = true
    elseif types[name] and not replaced[key] then
        local found = redis.call('TYPE', key).ok
        if found ~= 'none' and found ~= types[name] then error({err = 'ERR ' .. key .. ' is damaged'}) end
        local from = name == 'EVENTS' and string.format('%.0f', command[3])
        if from and redis.call('XRANGE', key, from, '+', 'COUNT', 1)[1] then return key end
    end
end

local function add_events(journal, seq, events)
    local at, event = 1
    while at <= #events do
        event, at = struct.unpack('>I4c0', events, at)
        redis.call('XADD', journal, string.format('%.0f-0', seq), 'e', event)
        seq = seq + 1
    end
end
local function drop_receipts(index, up_to)
    for _, key in ipairs(redis.call('ZRANGE', index, '-inf', up_to, 'BYSCORE')) do redis.call('UNLINK', key) end
    redis.call('ZREMRANGEBYSCORE', index, '-inf', up_to)
end
local function list_receipt(index, key, size, most)
    for _, oldest in ipairs(redis.call('ZRANGE', index, 0, 1)) do
        if redis.call('EXISTS', oldest) == 0 then redis.call('ZREM', index, oldest) end
    end
    local total = (redis.call('ZRANGE', index, -1, -1, 'WITHSCORES')[2] or 0) + size
    redis.call('ZADD', index, string.format('%.0f', total), key)
    drop_receipts(index, string.format('%.0f', total - most))
end
local own = {EVENTS = add_events, DROP_RECEIPTS = drop_receipts, LIST_RECEIPT = list_receipt}
for _, command in ipairs(commands) do
    for i = 2, #command do
        if command[i] == true then
            at = at + 1
            command[i] = ARGV[at]
        end
    end
    if own[command[1]] then own[command[1]](unpack(command, 2)) else redis.call(unpack(command)) end
end
if holder then redis.call('UNLINK', KEYS[1] .. ':hold') end
return 1
"""
# The `#!lua` line makes a full Redis refuse the script before it starts, and not halfway.
COMMIT = f"#!lua{_CHECK_RIGHTS}{_COMMIT}"
COMMIT_EVEN_IF_FULL = f"#!lua flags=allow-oom{_CHECK_RIGHTS}{_COMMIT}"

LEASE = """#!lua
local keys = redis.call('ZRANGE', KEYS[1], '-inf', ARGV[1], 'BYSCORE', 'LIMIT', 0, ARGV[3])
for _, key in ipairs(keys) do redis.call('ZADD', KEYS[1], ARGV[2], key) end
return keys
"""
BACKLOG = """#!lua flags=no-writes
return {redis.call('ZCOUNT', KEYS[1], '-inf', ARGV[1]), redis.call('ZRANGE', KEYS[1], 0, 0, 'WITHSCORES')}
"""


def packed(commands: list[Command]) -> list[bytes]:
    """The commands as the commit reads them. Redis's MessagePack has no binary type, so those values follow."""
    binary = [value for command in commands for value in command if type(value) is bytes]
    plain = [[type(value) is bytes or value for value in command] for command in commands]
    return [msgspec.msgpack.encode(plain), *binary]
