-- Runs the suite that is named on the command line. Standard output belongs to run.sh.
local root = assert(os.getenv("ROOT"), "start this through run.sh")
package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(root, root, package.path)

function love.run()
  local outcome = require(arg[#arg])
  return function() return outcome == "restart" and outcome or 0 end
end
