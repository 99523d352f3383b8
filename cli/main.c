// The petrichor program: finds the command, makes an engine for it, and turns the outcome into an exit status.
#include "options.h"
#include "output.h"

#include <stdio.h>
#include <string.h>

static const command commands[] = {
    {RENDER, 1, "render", "FILE... -o OUT.png", "Draws pictures or sequences, with no display or GPU", run_render},
    {VIEW, 1, "view", "FILE", "Opens a window with sliders, and reloads the file when it is saved", run_view},
    {INFO, 1, "info", "FILE", "Lists what is in a file, and what was left out and why", run_info},
    {COMPARE, 2, "compare", "A.png B.png", "Counts the pixels that differ, and exits 1 past a budget", run_compare},
    {BENCH, 1, "bench", "FILE", "Times live frames of a running scene or a turning model", run_bench},
    {PACK, 1, "pack", "FILE -o OUT.pcpack", "Converts a file and all that it names to one that is ready to draw",
     run_pack},
    {WEB, 1, "web", "FILE -o DIR", "Writes a static site that plays the file in a browser", run_web},
    {IMPOSTOR, 1, "impostor", "FILE -o ATLAS.png", "Draws a model from every side into an atlas", run_impostor},
    {TILES, 1, "tiles", "HEIGHTS.png -o FOLDER", "Cuts a large height picture into a terrain's tiles", run_tiles},
    {SHADER, 1, "shader", "SOURCE -o BUNDLE", "Compiles a shader of your own for every back end", run_shader},
};

static bool is_help(const char *argument) { return strcmp(argument, "--help") == 0 || strcmp(argument, "-h") == 0; }

static void print_help(FILE *stream) {
    fputs("usage: petrichor COMMAND [options]\n\n", stream);
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        fprintf(stream, "  %-10s%-23s%s\n", commands[i].name, commands[i].synopsis, commands[i].summary);
    fputs(
        "\nFILE is a .json scene, a .gltf, .glb or .obj model, a .pcmat material or a .pcpack pack.\n"
        "petrichor COMMAND --help lists a command's options, and "
        "petrichor --version gives the version.\nExit 0 is success, 1 is bad input or a failure, 2 is a wrong call.\n",
        stream);
}

static void print_command_help(const command *chosen) {
    printf("usage: petrichor %s %s [options]\n\n%s.\n\nOptions, with their defaults:\n", chosen->name, chosen->synopsis,
           chosen->summary);
    print_options(chosen);
}

static const command *find_command(const char *name) {
    for (size_t i = 0; i < COUNT_OF(commands); i++)
        if (strcmp(name, commands[i].name) == 0) return &commands[i];
    complain("\"%s\" is not a command; petrichor --help lists them", name);
    return NULL;
}

static void print_warning(void *user, const char *message) {
    (void)user;
    complain("warning: %s", message);
}

static exit_status run(const command *chosen, char **arguments) {
    settings given;
    pc_error err = {0};
    if (!read_arguments(chosen, arguments, &given, &err)) {
        complain("%s", err.message);
        complain("see petrichor %s --help", chosen->name);
        return STATUS_WRONG_CALL;
    }
    given.engine.warnings = (pc_warning_sink){print_warning, NULL};
    if (chosen->id & (INFO | COMPARE)) given.engine.threads = 1; // They draw nothing.
    pc_engine *engine = NULL;
    bool ok = (chosen->id & (RENDER | VIEW | SHADER | PACK) || pc_engine_create(&given.engine, &engine, &err))
              && chosen->run(engine, &given, &err);
    pc_engine_destroy(engine);
    fflush(stdout); // So that a report comes before the message about it.
    if (!ok) complain("%s", err.message);
    return ok ? STATUS_OK : STATUS_FAILED;
}

static exit_status dispatch(char **arguments) {
    if (!arguments[0]) {
        print_help(stderr);
        return STATUS_WRONG_CALL;
    }
    if (strcmp(arguments[0], "--version") == 0) {
        printf("petrichor %s\n", pc_version());
        return STATUS_OK;
    }
    bool wants_help = is_help(arguments[0]) || strcmp(arguments[0], "help") == 0;
    if (wants_help && !*++arguments) {
        print_help(stdout);
        return STATUS_OK;
    }
    const command *chosen = find_command(*arguments++);
    if (!chosen) return STATUS_WRONG_CALL;
    for (char **rest = arguments; *rest && strcmp(*rest, "--") != 0; rest++) wants_help |= is_help(*rest);
    if (!wants_help) return run(chosen, arguments);
    print_command_help(chosen);
    return STATUS_OK;
}

int main(int argc, char **argv) {
    exit_status status = dispatch(argv + (argc > 0));
    if (fflush(stdout) == 0 && !ferror(stdout)) return (int)status;
    complain("cannot write to standard output");
    return STATUS_FAILED;
}
