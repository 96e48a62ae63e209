package dataset

// Options settles how a folder is read where there are two ways. The zero value is the default.
type Options struct {
	Classes    []string `toml:"class" methods:"layered,classic,color,texture" resume:"free" name:"class" sep:"none" group:"Data" placeholder:"NAME" help:"Classes to use: names, or a mask's values or colors, as in 2, red or #ff8000. With none given, all are."`
	Labels     string   `toml:"labels" resume:"free" group:"Data" placeholder:"KIND" help:"Labels to use where there are several: masks, coco, labelme, voc, yolo, fixations, or a file or folder within DATA."`
	Split      string   `toml:"split" resume:"free" group:"Data" choices:"auto,train,val,test,all" help:"Part to use of a folder that has train and val or test. Auto trains on train, and scores on val."`
	Unlabelled string   `toml:"unlabelled" resume:"free" group:"Data" choices:"auto,skip,background" help:"What an image with no labels is."`
	Invert     bool     `toml:"invert" resume:"free" group:"Data" help:"Take a mask's black as the target."`
	Boxes      string   `toml:"boxes" resume:"free" group:"Data" choices:"auto,ellipse" help:"Whether a box counts whole, or only the ellipse inside it."`

	Origin        string `toml:"origin" resume:"free" group:"Fixations" choices:"auto,one,bottom-left,center,shares" help:"Where x and y count from. Auto is 0 at the top left, and one is 1 there. Bottom-left and center have y going up."`
	Screen        string `toml:"screen" resume:"free" group:"Fixations" placeholder:"WxH" help:"Size of the screen, if x and y are the screen's and the file does not say."`
	Placement     string `toml:"placement" resume:"free" group:"Fixations" placeholder:"HOW" help:"Where the image stood on the screen: centered at its own size, fit, fill, or LEFT,TOP or LEFT,TOP,WIDTH,HEIGHT."`
	TrialVariable string `toml:"trial-variable" resume:"free" group:"Fixations" placeholder:"NAME" help:"The EyeLink variable, or the column, that names the image."`
	Eye           string `toml:"eye" resume:"free" group:"Fixations" choices:"auto,left,right" help:"Eye to count where both were recorded. Auto is the left."`
}

// Defaults returns the zero value as a settings file spells it.
func Defaults() Options {
	return Options{Split: auto, Unlabelled: auto, Boxes: auto, Origin: auto, Eye: auto}
}

const auto = "auto"

// ForScoring returns the options for a set to score on.
func (o Options) ForScoring() Options {
	if o.Split == "" || o.Split == auto {
		o.Split = "scoring"
	}
	return o
}
