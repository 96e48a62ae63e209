package percept

import (
	"encoding/csv"
	"io"
	"strconv"
	"strings"
)

// CSVHeader is the first line of a table of targets.
const CSVHeader = "image,frame,time,id,label,confidence,x,y,angle,width,height,bbox_left,bbox_top,bbox_width,bbox_height,view,scale,range\n"

// WriteCSV writes a row for each target. What is not known is empty.
func (p Percept) WriteCSV(w io.Writer) error {
	number := func(value float64) string { return strconv.FormatFloat(value, 'f', -1, 64) }
	known := func(value float64) string {
		if value == 0 {
			return ""
		}
		return number(value)
	}
	var frame, time string
	if p.Frame != nil {
		frame, time = strconv.Itoa(*p.Frame), number(*p.Time)
	}
	var rows [][]string
	for _, t := range p.Targets {
		row := []string{inert(p.Image), frame, time, known(float64(t.ID)), inert(t.Label)}
		for _, value := range append([]float64{t.Confidence, t.X, t.Y, t.Angle, t.Width, t.Height}, t.BBox[:]...) {
			row = append(row, number(value))
		}
		rows = append(rows, append(row, inert(t.View), known(t.Scale), known(t.Range)))
	}
	return csv.NewWriter(w).WriteAll(rows)
}

// inert keeps a spreadsheet from running text as a formula.
func inert(text string) string {
	if text != "" && strings.ContainsAny(text[:1], "=+-@\t\r") {
		return "'" + text
	}
	return text
}
