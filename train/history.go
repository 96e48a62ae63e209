package train

import (
	"encoding/json"
	"fmt"
	"slices"

	"percept-ga/ga"
	"percept-ga/layered"
	"percept-ga/model"
	"percept-ga/saliency"
)

// Progress describes one generation. It is a line of history.jsonl.
type Progress struct {
	// Class is the one that a classic generation is for. A layered one is for all.
	Class      string `json:"class,omitempty"`
	Generation int    `json:"generation"`
	// Best, Mean and Worst are the training scores of a classic generation's
	// individuals, or those on the batches of the other methods. Lower is better.
	Best  float64 `json:"best"`
	Mean  float64 `json:"mean"`
	Worst float64 `json:"worst"`
	// Diversity is the share of genes in which two classic individuals differ. For a
	// first layer or a basis, it is one less the mean absolute cosine between its filters.
	Diversity float64 `json:"diversity"`
	// Done and Total count generations over all classes. A run may stop short of Total.
	Done  int `json:"-"`
	Total int `json:"-"`
	// Fold is 0 for the model itself, and otherwise the fold that is being left out.
	Fold int `json:"-"`
}

// A Snapshot is a line of best.jsonl: what the method had after some generation.
type Snapshot struct {
	Class      string `json:"class,omitempty"`
	Generation int    `json:"generation"`
	// Score and Chromosome are those of a classic class's best individual.
	Score      *float64      `json:"score,omitempty"`
	Chromosome ga.Chromosome `json:"chromosome,omitempty"`
	// Layer counts from 1. It has just evolved, and its filters have Missed a share of the wanted responses.
	Layer  int     `json:"layer,omitempty"`
	Missed float64 `json:"missed,omitempty"`
	// Network and Basis are as in a model, and are decoded only when they are used.
	Network json.RawMessage `json:"network,omitempty"`
	Basis   json.RawMessage `json:"basis,omitempty"`
}

// HasFilters reports whether the snapshot is more than a layer's figures.
func (s Snapshot) HasFilters() bool { return len(s.Chromosome)+len(s.Network)+len(s.Basis) > 0 }

// Model returns a model of the same run, with the snapshot's filters in place of its own.
func (s Snapshot) Model(of *model.Model) (m *model.Model, err error) {
	m = new(*of)
	switch class := slices.Index(of.Classes, s.Class); {
	case of.Classic != nil && class >= 0 && len(s.Chromosome) > 0:
		m.Classic = &model.Classic{Scaling: of.Classic.Scaling, Blur: of.Classic.Blur, Banks: slices.Clone(of.Classic.Banks)}
		bank := &m.Classic.Banks[class].Bank
		*bank = saliency.NewBank(s.Chromosome, bank.Channels, bank.Rectifier)
	case of.Layered != nil:
		m.Layered = &model.Layered{Extent: of.Layered.Extent, Network: &layered.Network{}}
		err = json.Unmarshal(s.Network, m.Layered.Network)
	case of.Sparse != nil:
		m.Sparse = &model.Sparse{Scaling: of.Sparse.Scaling}
		err = json.Unmarshal(s.Basis, &m.Sparse.Basis)
	default:
		err = fmt.Errorf("it is not of this %s model", of.Method)
	}
	if err != nil {
		return nil, err
	}
	return m, m.Check()
}
