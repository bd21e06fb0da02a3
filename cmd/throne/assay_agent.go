package main

import (
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"throne/cmd/throne/internal/attest"
	"throne/cmd/throne/internal/fetch"
	"throne/internal/weburl"
	"throne/wasm/assay"
	"throne/wasm/assay/agent"
	"throne/wasm/text"
)

func newAgentCommand() *cobra.Command {
	return commandGroup(&cobra.Command{
		Use:     "agent",
		Short:   "Describe, register and look up ERC-8004 agents",
		Example: "  throne assay agent show 1",
	},
		newCardCommand(), newRegisterCommand(), newShowAgentCommand())
}

// deskCommand is assayCommand for one that works with the registries.
func deskCommand(cmd *cobra.Command, reader *fetch.Reader, run func(r *assayRun, desk *attest.Desk, args []string) error) *cobra.Command {
	return assayCommand(cmd, func(r *assayRun, args []string) error {
		registries, err := agent.Of(&r.file)
		if err != nil {
			return err
		}
		return run(r, &attest.Desk{Client: r.client, Registries: registries, Reader: *reader, Tokens: r.Discover}, args)
	})
}

// readerFlags adds the flags of a command that fetches documents.
func readerFlags(cmd *cobra.Command) *fetch.Reader {
	reader := new(fetch.Reader)
	cmd.Flags().StringVar(&reader.Gateway, "ipfs-gateway", "", "`URL` of the gateway that reads ipfs: URIs; there is no default")
	cmd.Flags().BoolVar(&reader.Loopback, "allow-loopback", false, "also read URIs on this machine, over http: too, for a rehearsal")
	return reader
}

// agentFlag adds --agent, and returns the function that reads it: nil if it was not given.
func agentFlag(cmd *cobra.Command, usage string) func() (*uint64, error) {
	typed := cmd.Flags().String("agent", "", usage)
	return func() (*uint64, error) {
		if !cmd.Flags().Changed("agent") {
			return nil, nil
		}
		id, err := agent.ParseID(*typed)
		if err != nil {
			return nil, fmt.Errorf("--agent: %w", err)
		}
		return &id, nil
	}
}

func newCardCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "card",
		Short:   "Print an agent's card, the JSON that its registration points to",
		Example: "  throne assay agent card --mcp https://example.org/mcp > card.json",
	}
	card := attest.Card{Type: attest.CardType, Active: true, Services: []attest.Service{}, Registrations: []attest.Registration{}}
	cmd.Flags().StringVar(&card.Name, "name", "Assay", "the agent's `NAME`")
	cmd.Flags().StringVar(&card.Description, "description", "Checks Stock Token positions, and grades mandates against its findings.", "what it does, in `TEXT`")
	cmd.Flags().StringVar(&card.Image, "image", "", "`URI` of its picture")
	cmd.Flags().BoolVar(&card.X402Support, "x402", false, "say that it takes x402 payments")
	endpoint := cmd.Flags().String("mcp", "", "`URL` of its MCP server")
	registered := agentFlag(cmd, "its `ID` on the deployment's chain, once it has one")
	return unconnectedCommand(cmd, func(r *assayRun, _ []string) error {
		if *endpoint != "" {
			if !weburl.Split(*endpoint).IsWeb() {
				return fmt.Errorf("--mcp: %q is not an http:// or https:// URL", *endpoint)
			}
			card.Services = append(card.Services, attest.Service{Name: "MCP", Endpoint: *endpoint})
		}
		id, err := registered()
		if err != nil {
			return err
		}
		if id != nil {
			file, err := r.load()
			if err != nil {
				return err
			}
			registries, err := agent.Of(&file)
			if err != nil {
				return err
			}
			card.Registrations = append(card.Registrations, attest.Registration{AgentID: *id, AgentRegistry: registries.Name()})
		}
		return printJSON(cmd, card)
	})
}

func newRegisterCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "register",
		Short:   "Prepare the transaction that registers a card",
		Example: "  throne assay agent register --card card.json --from 0x…",
	}
	sender := cmd.Flags().String("from", "", "`ADDRESS` that will send it, and own a new agent")
	uri := cmd.Flags().String("uri", "", "`URI` at which the card is published")
	path := cmd.Flags().String("card", "", "the card's `FILE`, to keep it on chain instead")
	replaced := agentFlag(cmd, "`ID` of the agent whose card it replaces")
	output := transactionFlags(cmd)
	cmd.MarkFlagsOneRequired("uri", "card")
	cmd.MarkFlagsMutuallyExclusive("uri", "card")
	return deskCommand(cmd, readerFlags(cmd), func(r *assayRun, desk *attest.Desk, _ []string) error {
		from, err := output.keys.sender(&r.file, *sender)
		if err != nil {
			return err
		}
		id, err := replaced()
		if err != nil {
			return err
		}
		if *path != "" {
			card, err := readText(cmd, *path, attest.MaxCard)
			if err != nil {
				return err
			}
			*uri = fetch.DataURI(card)
		}
		tx, err := desk.Register(cmd.Context(), from, *uri, id)
		if err != nil {
			return err
		}
		return r.deliver(output, tx)
	})
}

func newShowAgentCommand() *cobra.Command {
	return deskCommand(&cobra.Command{
		Use:     "show ID",
		Short:   "Show an agent's owner and its attestations, unverified",
		Example: "  throne assay agent show 1 --json",
	}, new(fetch.Reader), func(r *assayRun, desk *attest.Desk, args []string) error {
		id, err := agent.ParseID(args[0])
		if err != nil {
			return fmt.Errorf("ID: %w", err)
		}
		subject, err := desk.Registries.Agent(r.cmd.Context(), r.client, id)
		if err != nil {
			return err
		}
		list, err := desk.Registries.OfAgent(r.cmd.Context(), r.client, id)
		if err != nil {
			return err
		}
		return r.print(struct {
			agent.Agent
			agent.List
			Disclaimer string `json:"disclaimer"`
		}{subject, list, assay.Notice}, func(w io.Writer) {
			fmt.Fprintf(w, "Agent\t%d\nOwner\t%s\nCard\t%s\n\n", id, subject.Owner, attest.DescribeURI(subject.Card))
			writeValidations(w, list)
		})
	})
}

func writeValidations(w io.Writer, list agent.List) {
	fmt.Fprintf(w, "Showing %d of %s. An answer is its validator's word until throne assay attestation verify passes.\n",
		len(list.Validations), text.Count(list.Total, "request"))
	for _, v := range list.Validations {
		answer := "not answered"
		if v.Response != nil {
			answer = fmt.Sprintf("%s, %d", text.Safe(v.Response.Tag, 60), v.Response.Score)
		}
		if v.SelfIssued {
			answer += " (self-issued)"
		}
		fmt.Fprintf(w, "\n%s\n  agent %d, validator %s, %s: %s\n", v.RequestHash, v.AgentID, v.Validator, text.DateTime(v.LastUpdate), answer)
	}
}
