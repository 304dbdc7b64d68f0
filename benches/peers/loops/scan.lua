local n, total, flags = 4096, 0, {}
for i = 0, n * 16 - 1 do flags[i + 1] = (i * 7 + i // 5) % 3 == 0 and 1 or 0 end
for _ = 1, 160 do
    local best = 99
    for cell = 0, n - 1 do
        local count = 0
        for tile = 1, 16 do count = count + flags[cell * 16 + tile] end
        if count > 1 and count < best then best = count end
    end
    total = total + best
end
return total
