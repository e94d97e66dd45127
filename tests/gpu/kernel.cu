#include <cstdio>

__global__ void increment(int *value)
{
    ++*value;
}

int main()
{
    int result = 0;
    int *value;
    if (cudaMalloc(&value, sizeof result) == cudaSuccess) {
        cudaMemcpy(value, &result, sizeof result, cudaMemcpyHostToDevice);
        for (int i = 0; i < 3; i++)
            increment<<<1, 1>>>(value);
        if (cudaGetLastError() == cudaErrorNoKernelImageForDevice)
            result = -1;
        else
            cudaMemcpy(&result, value, sizeof result, cudaMemcpyDeviceToHost);
    }
    printf("%d\n", result);
}
