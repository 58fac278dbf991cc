-- Runs the suite that is named on the command line. Standard output belongs to run.sh.
local root = assert(os.getenv("ROOT"), "start this through run.sh")
package.path = ("%s/?.lua;%s/?/init.lua;%s"):format(root, root, package.path)

function love.run()
  require(arg[#arg])
  return function() return 0 end
end
