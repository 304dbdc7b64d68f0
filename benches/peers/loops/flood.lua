local n, total = 128, 0
local dx, dy = {0, 1, 0, -1}, {-1, 0, 1, 0}
local marks, waiting, top = {}, {}, 0
for cell = 1, n * n do marks[cell] = 0 end
for pass = 1, 60 do
    top = 1
    waiting[1] = 0
    marks[0] = pass
    while top > 0 do
        local cell = waiting[top]
        top = top - 1
        local x, y = cell % n, cell // n
        for side = 1, 4 do
            local nx, ny = x + dx[side], y + dy[side]
            if not (nx < 0 or ny < 0 or nx >= n or ny >= n) then
                local other = ny * n + nx
                if marks[other] ~= pass then
                    marks[other] = pass
                    top = top + 1
                    waiting[top] = other
                    total = (total * 3 + other) & 65535
                end
            end
        end
    end
end
return total
