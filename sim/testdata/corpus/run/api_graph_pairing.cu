// Shows which nodes cudaGraphExecUpdate pairs when two graphs were made in different orders, and which it blames.
#include <cstdio>
#include <vector>

using Edges = std::vector<std::vector<int>>; // the nodes that each waits for
__managed__ int ran[8];
__global__ void mark(int at, int value) { ran[at] = value; }
cudaGraphNode_t nodes[8];

cudaGraph_t make(const Edges &edges, int value)
{
    cudaGraph_t graph;
    cudaGraphCreate(&graph, 0);
    for (int i = 0; i < (int)edges.size(); i++) {
        std::vector<cudaGraphNode_t> before;
        for (int from : edges[i]) before.push_back(nodes[from]);
        void *args[] = {&i, &value};
        cudaKernelNodeParams launch = {(void *)mark, 1, 1, 0, args};
        cudaGraphAddKernelNode(&nodes[i], graph, before.data(), before.size(), &launch);
    }
    return graph;
}

// The old graph's first node is disabled, which shows its partner: that is the one that does not run.
void update(const char *name, const Edges &old, const Edges &next)
{
    cudaGraphExec_t exec;
    cudaGraphExecUpdateResultInfo info = {};
    cudaGraphInstantiate(&exec, make(old, 1));
    cudaGraphNodeSetEnabled(exec, nodes[0], 0);
    int status = cudaGraphExecUpdate(exec, make(next, 2), &info), blamed = -1, from = -1;
    for (int i = 0; i < (int)next.size(); i++) {
        if (nodes[i] == info.errorNode) blamed = i;
        if (nodes[i] == info.errorFromNode) from = i;
        ran[i] = 0;
    }
    cudaGraphLaunch(exec, 0), cudaDeviceSynchronize();
    printf("%s: %d, result %d at %d from %d, ran", name, status, info.result, blamed, from);
    for (int i = 0; i < (int)next.size(); i++) printf(" %d", ran[i]);
    printf("\n");
}

int main()
{
    update("roots swapped", {{}, {}, {0}}, {{}, {}, {1}});
    update("edges swapped", {{}, {}, {0, 1}}, {{}, {}, {1, 0}});
    update("two chains, interleaved", {{}, {0}, {}, {2}}, {{}, {}, {0}, {1}});
    update("ends swapped", {{}, {0}, {}}, {{}, {}, {1}});
    update("a chain and a fork", {{}, {0}, {1}}, {{}, {0}, {0}});
    update("an edge more", {{}, {0}, {1}}, {{}, {0}, {1, 0}});
    update("an edge moved", {{}, {}, {0}, {1}, {0}}, {{}, {}, {0}, {1}, {1}});
}
