local a, b, c, d = 1, 2, 3, 4
for i = 0, 2999999 do
    a = (a + b) & 65535
    d = d ~ a
    d = ((d << 4) | (d >> 12)) & 65535
    c = (c + d + i) & 65535
    b = b ~ c
    b = ((b << 7) | (b >> 9)) & 65535
end
return a + b + c + d
