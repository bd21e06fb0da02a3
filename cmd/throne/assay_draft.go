package main

import (
	"os"

	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/drafter"
	"throne/wasm/assay/mandate"
)

const modelKeyVariable = "THRONE_MODEL_KEY"

func newDraftCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "draft PROSE_FILE",
		Short: "Have a language model draft a mandate from a description in prose",
		Long: `Have a language model draft a mandate from a description in prose.

The prose, of 40 to 4,000 characters, goes to the OpenAI-compatible API that you name,
with $` + modelKeyVariable + ` as its key if that is set. PROSE_FILE may be - for standard input.
The draft is printed as JSON. Its verdicts are provisional and cannot be attested
until you have checked it and removed its "draft" key.`,
		Example: "  throne assay draft about.txt --endpoint http://127.0.0.1:8081/v1 --model local > mandate.json",
		Args:    cobra.ExactArgs(1),
	}
	var model drafter.Model
	cmd.Flags().StringVar(&model.Endpoint, "endpoint", "", "the API's base `URL`; there is no default")
	cmd.Flags().StringVar(&model.Name, "model", "", "the model's `NAME`")
	require(cmd, "endpoint", "model")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		prose, err := readText(cmd, args[0], mandate.MaxSize)
		if err != nil {
			return err
		}
		model.Key = os.Getenv(modelKeyVariable)
		draft, err := model.Draft(cmd.Context(), string(prose))
		if err != nil {
			return err
		}
		cmd.PrintErrln("This is a draft. The model may have misread the prose or left a figure out: check every output against it.")
		return printJSON(cmd, draft)
	}
	return cmd
}
