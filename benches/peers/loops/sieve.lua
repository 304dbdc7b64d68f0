local n, count, open = 200000, 0, {}
for _ = 1, 20 do
    for i = 1, n do open[i] = 1 end
    for i = 2, n do
        if open[i] ~= 0 then
            count = count + 1
            for j = i + i, n, i do open[j] = 0 end
        end
    end
end
return count
