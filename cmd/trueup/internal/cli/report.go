package cli

import (
	"encoding/json"

	"github.com/trueup/trueup/reconcile"
)

// reportVersion is that of the library's reports, which the command's extend.
const reportVersion = 1

type jsonText = json.RawMessage

func asJSON(text string) jsonText {
	data, _ := json.Marshal(text) // text always encodes
	return data
}

// recode reads report's JSON into the value that into points to.
func recode(report json.Marshaler, into any) error {
	data, err := report.MarshalJSON()
	if err != nil {
		return err
	}
	return json.Unmarshal(data, into)
}

// printReport prints one JSON object with the keys of the plan's report and of
// the result's. result is nil if the plan was refused.
func (o *output) printReport(plan *reconcile.Plan, result *reconcile.Result, failure error) error {
	report := map[string]jsonText{}
	if err := recode(plan, &report); err != nil {
		return err
	}
	if result == nil {
		report["done"], report["failed"], report["notStarted"] = jsonText("[]"), jsonText("[]"), report["changes"]
	} else if err := recode(result, &report); err != nil {
		return err
	}
	if failure != nil {
		report["error"] = asJSON(failure.Error())
	}
	return o.printJSON(report)
}
