-- The cipher, the hashes and the random bytes, against published vectors.
local aes = require("client.love.coffer.aes")
local check = require("check")
local crypto = require("client.love.coffer.crypto")
local ffi = require("ffi")
local random = require("client.love.coffer.random")
local vectors = require("vectors")

local case, same, raises = check.case, check.same, check.raises
local hex, unhex = vectors.hex, vectors.unhex

local ZEROS = ("\0"):rep(16)

case("AES-128 agrees with FIPS 197, appendices B and C.1", function()
  for _, row in ipairs({
    { "2b7e151628aed2a6abf7158809cf4f3c", "3243f6a8885a308d313198a2e0370734",
      "3925841d02dc09fbdc118597196a0b32" },
    { "000102030405060708090a0b0c0d0e0f", "00112233445566778899aabbccddeeff",
      "69c4e0d86a7b0430d8cdb78070b4c55a" },
  }) do
    same(hex(aes.counter_mode(unhex(row[1]))(unhex(row[2]), ZEROS)), row[3])
  end
end)

case("counter mode agrees with SP 800-38A, F.5.1 and F.5.2, at each length", function()
  local apply = aes.counter_mode(unhex("2b7e151628aed2a6abf7158809cf4f3c"))
  local counter = unhex("f0f1f2f3f4f5f6f7f8f9fafbfcfdfeff")
  local plain = unhex("6bc1bee22e409f96e93d7e117393172a" .. "ae2d8a571e03ac9c9eb76fac45af8e51"
    .. "30c81c46a35ce411e5fbc1191a0a52ef" .. "f69f2445df4f9b17ad2b417be66c3710")
  local secret = unhex("874d6191b620e3261bef6864990db6ce" .. "9806f66b7970fdff8617187bb9fffdff"
    .. "5ae4df3edbd5d35e5b4f09020db03eab" .. "1e031dda2fbe03d1792170a0f3009cee")
  for length = 0, #plain do
    same(apply(counter, plain:sub(1, length)), secret:sub(1, length))
    same(apply(counter, secret:sub(1, length)), plain:sub(1, length))
  end
end)

case("the counter carries through its 32 bits, compiled or not, and never wraps", function()
  local apply, prefix = aes.counter_mode(ZEROS), ("p"):rep(12)
  local stream = apply(prefix .. unhex("7ffff000"), ZEROS:rep(8192))
  jit.off()
  jit.flush()
  for _, block in ipairs({ 0, 255, 256, 4095, 4096, 8191 }) do
    local counter = prefix .. unhex(("%08x"):format(0x7ffff000 + block))
    same(stream:sub(16 * block + 1, 16 * block + 16), apply(counter, ZEROS))
  end
  jit.on()
  raises("would wrap", apply, prefix .. unhex("ffffffff"), ZEROS .. "x")
end)

case("HMAC agrees with RFC 4231, cases 1, 2, 3 and 6", function()
  for _, row in ipairs({
    { ("\11"):rep(20), "Hi There",
      "b0344c61d8db38535ca8afceaf0bf12b881dc200c9833da726e9376c2e32cff7" },
    { "Jefe", "what do ya want for nothing?",
      "5bdcc146bf60754e6a042426089575c75a003f089d2739839dec58b964ec3843" },
    { ("\170"):rep(20), ("\221"):rep(50),
      "773ea91e36800e46854db8ebd09181a72959098b3ef8c122d9635514ced565fe" },
    { ("\170"):rep(131), "Test Using Larger Than Block-Size Key - Hash Key First",
      "60e431591ee0b67f0d8a26aacbf5b77f8e0bc6213728c5140546040f0ee37f54" },
  }) do
    same(hex(crypto.signer(row[1])(row[2])), row[3])
  end
end)

case("LÖVE's SHA-256 is right at each length around a block's end", function()
  local sums = assert(io.popen("for n in $(seq 50 70); do head -c $n /dev/zero | sha256sum; done"))
  for length = 50, 70 do
    same(hex(love.data.hash("sha256", ("\0"):rep(length))), sums:read("*l"):sub(1, 64))
  end
  sums:close()
end)

case("random bytes differ", function()
  local seen = {}
  for _ = 1, 100 do
    local nonce = random.bytes(32)
    assert(#nonce == 32 and not seen[nonce])
    seen[nonce] = true
  end
end)

-- The library anew, as it would load on a system where those two modules are different.
local function library_with(its_ffi, its_io)
  local folder = os.getenv("ROOT") .. "/client/love/coffer/"
  local globals = { io = its_io, require = function() return its_ffi end }
  setmetatable(globals, { __index = _G })
  local its_random = setfenv(assert(loadfile(folder .. "random.lua")), globals)()
  package.loaded["client.love.coffer.random"] = its_random
  return assert(loadfile(folder .. "init.lua"))("client.love.coffer"), its_random
end

case("without a source of random bytes, connecting raises", function()
  local coffer = library_with(ffi, { open = function() return nil, "it is not there" end })
  raises("no random bytes: it is not there", coffer.connect, { ticket = coffer.dev_ticket("ann") })
end)

case("on Windows they come from BCryptGenRandom, unless that fails", function()
  local bcrypt, status = {}, 0
  function bcrypt.coffer_gen_random(algorithm, bytes, count, flags)
    same({ algorithm, flags }, { nil, 2 })
    ffi.fill(bytes, count, ("w"):byte())
    return status
  end
  local function load(name) return name == "bcrypt" and bcrypt end
  local its_ffi = setmetatable({ os = "Windows", load = load }, { __index = ffi })
  local _, on_windows = library_with(its_ffi)
  same(on_windows.bytes(3), "www")
  status = -1
  raises("no random bytes", on_windows.bytes, 3)
end)
