package table

import (
	"fmt"
	"strings"
	"testing"
)

func describe(content string) string {
	t, err := Sniff([]byte(content))
	if err != nil {
		return err.Error()
	}
	numbers, err := t.Numbers(0, 1)
	if err != nil {
		return err.Error()
	}
	return fmt.Sprint(t.Named, numbers, t.Rows[0].Cell(2))
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	const plain, named = "false [[1.5 3] [2 NaN]]a b", "true [[1.5 3] [2 NaN]]a b"
	for content, want := range map[string]string{
		"1.5,2,a b\n3,?,c\n":                                   plain,
		"1,5;2;a b\r\n\r\n3;;c\r\n;;\r\n":                      plain,
		"1,5\t2\ta b\r3\tNA\tc":                                plain,
		"1.5   2  \"a b\"\n3 nan c\n":                          plain,
		"Trial 4 of 2026\n\n1.5,2,a b,,\n3,,c,,\n":             plain,
		"X,Y,Kind\n1.5,2,a b\n3,,c\n":                          named,
		"sep=;\nMy table;;\n\nx;y;kind\n1,5;2;a b\n3;-;c\n":    named,
		"x,y,kind\n1.5,2,a b\nx,y,kind\n3,,c\n":                named,
		"x,y,kind\ncm,g,\n1.5,2,a b\n3,,c\n":                   named,
		"# x y kind\n1.5 2 \"a b\"\n3 nan c\n":                 named,
		"x y\n1 2 3\n4 5 6\n":                                  "true [[1 4] [2 5]]3",
		"0,1,label\n7,8,a\n":                                   "true [[7",
		"0,1,2\n7,8,9\n":                                       "true [[7",
		"1,2,3,?\n" + strings.Repeat("7,8,9,a\n", 10):          "false [[1 7",
		"x,y,z\nn.d.,n.d.,1\n3,4,5\n":                          "line 2",
		"0,1,2\n" + strings.Repeat("7,8,a\n", 10):              "true [[7",
		"400,500,600,kind\n" + strings.Repeat("7,8,9,a\n", 10): "true [[7",
		"1,2,3,a\n" + strings.Repeat("7,8,9,a\n", 10):          "false [[1 7",
		"1x,2,a\n3,4,b\n5,6,b\n":                               "line 1",
		"1,2,a\n3,b\n5,6,b\n":                                  "line 2 has 2 cells",
		"1,a\n3,4,b\n5,6,b\n":                                  "line 1",
		"1,2,a\n3,4,5,b\n5,6,b\n":                              "line 2 has 4 cells",
		"x,y,kind\n":                                           "no rows of numbers",
	} {
		if got := describe(content); !strings.Contains(got, want) {
			t.Errorf("%q: got %s, want %s", content, got, want)
		}
	}
}

func FuzzSniff(f *testing.F) {
	f.Add("title\nx;y;kind\n1,5;2;a\n3;;\"b\"\n")
	f.Add("1 2 a\n3 4 b")
	f.Fuzz(func(t *testing.T, content string) {
		if table, err := Sniff([]byte(content)); err == nil && (len(table.Rows) == 0 || len(table.Names()) == 0) {
			t.Errorf("%q gives an empty table", content)
		}
	})
}
