# packages: librsvg2-bin
echo '<svg xmlns="http://www.w3.org/2000/svg" width="99" height="99"><filter id="f">
<feGaussianBlur stdDeviation="3"/></filter><circle cx="50" cy="50" r="30" filter="url(#f)"/></svg>' |
    checked rsvg-convert | cksum
