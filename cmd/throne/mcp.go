package main

import (
	"log/slog"

	"github.com/spf13/cobra"

	"throne/cmd/throne/mcpserver"
)

func init() { register(newMCPCommand) }

func newMCPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "mcp",
		Short: "Serve read-only tools to agents over the Model Context Protocol",
		Long: `Serve read-only tools to agents over the Model Context Protocol.

It speaks over standard input and output, or with --http over Streamable HTTP at ` + mcpserver.Path + `
and the older SSE transport at ` + mcpserver.SSEPath + `.
It holds no key. A request may have 64 KiB; over HTTP a client may make 60 a minute.`,
		Example: `  throne mcp --deployment deployment.json
  throne mcp --deployment http://127.0.0.1:8080 --http --listen 9000`,
		Args: cobra.NoArgs,
	}
	load := deploymentFlag(cmd)
	overHTTP := cmd.Flags().Bool("http", false, "serve Streamable HTTP and SSE instead of standard input and output")
	address := cmd.Flags().String("listen", "127.0.0.1:8787", "`[HOST:]PORT` to serve HTTP on; a port alone is loopback")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		file, err := load()
		if err != nil {
			return err
		}
		server, err := mcpserver.New(file, version, slog.New(slog.NewTextHandler(cmd.ErrOrStderr(), nil)))
		if err != nil {
			return err
		}
		if !*overHTTP && !cmd.Flags().Changed("listen") {
			if err := server.ServeStdio(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout()); cmd.Context().Err() == nil {
				return err
			}
			return nil
		}
		listener, err := mcpserver.Listen(cmd.Context(), *address)
		if err != nil {
			return err
		}
		cmd.PrintErrf("Serving MCP at http://%s%s\n", listener.Addr(), mcpserver.Path)
		return server.Serve(cmd.Context(), listener)
	}
	return cmd
}
